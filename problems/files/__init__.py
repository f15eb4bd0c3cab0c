"""Problem files: their tables, how they are read, and their schema."""
