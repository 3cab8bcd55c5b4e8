"""The chips, tags and wires of the virtual table, one file a part."""
