import json
import math
import random
import subprocess
from decimal import ROUND_HALF_UP, Decimal
from importlib.resources import files

import numpy as np
import pytest

from helpers.programs import require_executable
from micrograd_de.common.number_format import format_number, round_half_up

SCRIPT = files("micrograd_de.teaching") / "web" / "shared" / "number_format.js"


@pytest.mark.parametrize(
    ("x", "is_user_input", "text", "is_exact"),
    [
        (0.000438567, False, "0.000439", False),
        (0.00012345, True, "0.00012345", True),
        (1.00000000000000022, False, "1", True),
        (-0.03125, False, "−0.0313", False),
        (0.99999, False, "1.0000", False),
        (0.1 + 0.2, True, "0.3", True),
        (1 / 3, True, "0.3333", False),
        (2.5e7, False, "2.5e7", False),
        (100.0, True, "100", True),
        (-0.0, False, "0", True),
        (-math.inf, False, "−∞", True),
        (math.nan, False, "nan", True),
    ],
)
def test_format_number_gives_text_and_exactness(x, is_user_input, text, is_exact):
    assert format_number(x, is_user_input) == (text, is_exact)


def test_format_number_shows_binary_error_with_all_digits():
    assert format_number(0.3, digits=20).text == "0.2999999999999999889"


def test_round_half_up_matches_decimal_arithmetic_on_ties():
    for numerator in range(-20_001, 20_001, 14):  # odd, so that each half is a tie
        exact = Decimal(numerator) / 10_000 / 2
        expected = float(exact.quantize(Decimal("0.0001"), ROUND_HALF_UP))
        assert round_half_up(0.5 * (numerator / 10_000)) == expected


def test_round_half_up_takes_decimals_and_drops_negative_zero():
    rounded = round_half_up(np.array([1.005, -0.001]), decimals=2)
    assert [str(number) for number in rounded.tolist()] == ["1.01", "0.0"]


def test_number_format_matches_javascript():
    rng = random.Random(0)
    numbers = [
        round(rng.uniform(-10, 10), rng.randrange(12)) * 10.0 ** rng.randint(-7, 7)
        for _ in range(1000)
    ]
    cases = [[x, rng.random() < 0.5, rng.choice([3, 6, 10])] for x in numbers]
    program = f"""
        import {{ formatNumber, roundHalfUp }} from {json.dumps(SCRIPT.as_uri())};
        const results = {json.dumps(cases)}.map(([x, isUserInput, digits]) => {{
          const {{ text, isExact }} = formatNumber(x, {{ isUserInput, digits }});
          return [text, isExact, roundHalfUp(x)];
        }});
        console.log(JSON.stringify(results));
    """
    command = [require_executable("node"), "--input-type=module"]
    output = subprocess.check_output(command, input=program, encoding="utf-8")
    expected = [[*format_number(*case), round_half_up(case[0])] for case in cases]
    assert json.loads(output) == expected
