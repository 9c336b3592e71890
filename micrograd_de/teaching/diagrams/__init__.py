"""Diagrams of a network, an expression and a descent, as scenes."""
