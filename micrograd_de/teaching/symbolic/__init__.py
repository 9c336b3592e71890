"""A problem's formulas as trees of operators over symbols, and their evaluation."""
