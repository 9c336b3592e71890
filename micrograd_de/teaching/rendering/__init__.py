"""A document, and the forms that it can take: HTML, LaTeX and plain text."""
