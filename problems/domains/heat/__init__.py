"""Bodies that store heat, and the paths between them."""
