import math
import random
from decimal import Decimal

import pytest

from micrograd_de.teaching.problems.arithmetic import add_by_hand


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (0.1 + 0.2, -0.3, 0),
        (1000.1, -1000, 0.1),
        (3 * 1e29, -3e29 * (1 + 2**-52), 0),
        (1e15 + 1, -1e15, 1),  # exact in floats
        (1 + 2**-40, -1, 2**-40),  # small, but no roundoff error
        (0.1, 0.2, 0.1 + 0.2),  # nothing cancels
        (math.inf, -1, math.inf),
    ],
)
def test_add_by_hand_removes_only_roundoff_error(a, b, expected):
    assert add_by_hand(a, b) == expected


def test_add_by_hand_matches_decimal_arithmetic_after_cancellation():
    rng = random.Random(0)
    for _ in range(2000):
        base = Decimal(rng.randint(1, 10**7)) / 10
        difference = Decimal(rng.randint(-999, 999)) / 10 ** rng.randint(0, 5)
        total = add_by_hand(float(base + difference), -float(base))
        assert add_by_hand(total, -float(difference)) == 0, (base, difference)
