"""An assertion on symbolic equations."""

import numpy as np

from micrograd_de.teaching.symbolic.evaluation import evaluate_term
from micrograd_de.teaching.symbolic.terms import ELLIPSIS, walk_term


def assert_equation_holds(equation, values):
    """Assert that each unabridged form of `equation` gives its result in `values`."""
    for term in equation.evaluated_term, equation.term, *equation.intermediate_forms:
        if ELLIPSIS not in walk_term(term):
            error = evaluate_term(term, values) - values[equation.result.key]
            assert np.max(np.abs(error)) < 1e-9, equation.result
