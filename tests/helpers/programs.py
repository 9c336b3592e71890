"""System programs that some tests need."""

import os
import shutil

import pytest


def require_executable(*names):
    """Return the path of the first of `names` on PATH, or skip the test. CI fails it."""
    for name in names:
        path = shutil.which(name)
        if path:
            return path
    message = f"{names[0]} is not installed"
    if os.environ.get("REQUIRE_PROGRAMS"):
        pytest.fail(message)
    pytest.skip(message)
