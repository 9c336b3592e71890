"""Exercises: a problem as a printable sheet, its worked solution and a practice page.

builder.py is the entry point. Answers are graded in the browser, by the scripts in
web/practice/; this package gives them each question's formula and its known mistakes.
"""
