"""The walkthrough: problem → record → formulas → steps → page, LaTeX or text."""
