"""The operating point of any model: its steady motion, and its slopes there."""
