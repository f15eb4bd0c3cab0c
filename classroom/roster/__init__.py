"""Class lists: reading them, and finding a student in them."""
