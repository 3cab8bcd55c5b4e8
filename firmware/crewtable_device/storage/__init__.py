"""What the table keeps on flash."""
