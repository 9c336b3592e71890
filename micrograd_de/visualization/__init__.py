"""Diagrams of computation graphs, and training plots. They read nodes and change none."""
