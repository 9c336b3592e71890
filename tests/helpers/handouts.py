"""Reading a walkthrough's plain text."""

from micrograd_de import explain


def render_flat_text(*arguments, **options):
    """Return the text of `explain`, with each run of whitespace as one space."""
    return " ".join(str(explain(*arguments, **options)).split())
