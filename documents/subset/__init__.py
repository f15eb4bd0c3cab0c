"""The parser of the LaTeX subset that every format can show. Other commands raise an error."""
