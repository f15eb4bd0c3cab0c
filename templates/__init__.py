"""Jinja2 templates for LaTeX, Typst and HTML."""
