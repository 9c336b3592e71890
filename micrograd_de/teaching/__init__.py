"""Walkthroughs and exercises: what a class sees of one problem.

Each package imports only those before it: problems, symbolic, messages, rendering,
diagrams, and then walkthrough and exercises side by side. api.py is the entry point.
"""
