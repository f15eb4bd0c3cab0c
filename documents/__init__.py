"""The document tree, its writers for LaTeX, Typst, HTML and text, and the PDF engines."""
