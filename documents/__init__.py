"""The document tree, the formats written from it, and the PDF engines."""
