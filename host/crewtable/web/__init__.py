"""The pages of `crewtable serve`."""
