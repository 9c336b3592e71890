"""Verifies a line of mathematics from the digits that it shows, in decimal arithmetic."""

import ast
import operator
import re
import unicodedata
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, Overflow, localcontext

import numpy as np

# Sums and products are exact; a transcendental function needs only a few digits.
EXACT_CONTEXT = Context(1000, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[Overflow])
FAST_CONTEXT = Context(50, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[Overflow])
ZERO = Decimal(0)
ONE = Decimal(1)
APPROXIMATE_TOLERANCE = Decimal("0.021")  # relative, for ≈
EXACT_TOLERANCE = Decimal("1e-900")  # relative, for =
# "≈ 0" may hide a residue of terms that cancel, as in 1 + 1e30 − 1e30.
MIN_RESIDUE = Decimal("1e-12")
FLOAT_EPSILON = Decimal("1e-16")
MIN_FLOAT = Decimal("1e-307")
MAX_FLOAT = Decimal("1e308")

FUNCTIONS = {
    "σ": lambda z: 1 / (1 + FAST_CONTEXT.exp(min(-z, Decimal(9999)))),
    "tanh": lambda z: (
        z
        if 0 < abs(z) < 1e-25
        else 1 - 2 / (FAST_CONTEXT.exp(min(2 * z, Decimal(9999))) + 1)
    ),
    "relu": lambda z: max(z, ZERO),
    "step": lambda z: Decimal(z >= 0),
    "id": lambda z: z,
    "sgn": lambda z: z.compare(0),
    "ln": lambda x: x - 1 if 0 < abs(x - 1) < 1e-50 else FAST_CONTEXT.ln(x),
    "sin": lambda x: Decimal(np.sin(float(x))),
    "cos": lambda x: Decimal(np.cos(float(x))),
    "sqrt": FAST_CONTEXT.sqrt,
    "abs": abs,
    "max": max,
    "min": min,
}
NUMBER_PATTERN = r"(?<![\w.])\d+(?:\.\d+)?(?:e-?\d+)?"
PYTHON_SIGNS = {
    "−": "-",
    "·": "*",
    "⋅": "*",
    "⊙": "@",
    "½": "0.5",
    "^": "**",
    "∞": "Infinity",
}


def multiply_no_nan(a, b):
    """0 · ∞ is 0, by the convention that the lines state."""
    return a * b if a and b else ZERO


def raise_to_power(a, b):
    if b == 0:
        return ONE
    return a**b if b == b.to_integral() and abs(b) < 99 else FAST_CONTEXT.power(a, b)


OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Div: operator.truediv,
    ast.Mult: multiply_no_nan,
    ast.MatMult: multiply_no_nan,
    ast.Pow: raise_to_power,
    ast.Gt: lambda a, b: Decimal(a > b),
    ast.Eq: lambda a, b: Decimal(a == b),
}


def apply_elementwise(function, *operands):
    return np.frompyfunc(function, len(operands), 1)(*operands)


def apply_operator(op, a, b):
    if isinstance(op, ast.Mult) and np.ndim(a) and np.ndim(b):
        return a @ b
    return apply_elementwise(OPERATORS[type(op)], a, b)


def evaluate_node(node):
    match node:
        case ast.Constant(str(digits)):
            return Decimal(digits)
        case ast.Name("Infinity" | "nan"):
            return Decimal(node.id)
        case ast.UnaryOp(ast.USub(), x):
            return -evaluate_node(x)
        case ast.BinOp(ast.Name("e"), ast.Pow(), x):
            return FAST_CONTEXT.exp(evaluate_node(x))
        case ast.BinOp(a, op, b) | ast.Compare(a, [op], [b]):
            return apply_operator(op, evaluate_node(a), evaluate_node(b))
        case ast.List([condition]):
            return evaluate_node(condition)
        case ast.Call(ast.Name("matrix"), rows):
            return np.array([[*map(evaluate_node, row.elts)] for row in rows])
        case ast.Call(ast.Name("norm"), [vector]):
            return np.sum(evaluate_node(vector) ** 2)
        case ast.Call(ast.Name(name), operands) if name in FUNCTIONS:
            return apply_elementwise(FUNCTIONS[name], *map(evaluate_node, operands))
    raise SyntaxError(ast.unparse(node))


def evaluate_side(side):
    """Return the value of one side, or None if it has symbols or blanks, or overflows."""
    names = re.findall(r"[^\W\d½⁰¹²³⁴⁵⁶⁷⁸⁹]+", side)
    known_names = {*FUNCTIONS, "e", "matrix", "nan"}
    if set(names) - known_names or set(side) & set("→⋯□′∂") or not side.strip():
        return None
    side = re.sub(r"‖(.*?)‖(²|\^\(2\))", r"norm(\1)", side)
    side = re.sub(
        "⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda m: f"^({unicodedata.normalize('NFKC', m[0])})", side
    )
    side = side.translate(str.maketrans(PYTHON_SIGNS)).replace("=", "==")
    side = re.sub(r"√([\d.]+(?:e-?\d+)?|Infinity|nan)", r"sqrt(\1)", side).replace(
        "√", "sqrt"
    )
    side = re.sub(r"\|(.*?)\|", r"abs(\1)", side)
    side = re.sub(NUMBER_PATTERN, r"'\g<0>'", side.strip())
    try:
        with localcontext(EXACT_CONTEXT):
            return evaluate_node(ast.parse(side, mode="eval").body)
    except Overflow:
        return None


def is_relation_true(left, sign, right, residue):
    if left.is_nan() or right.is_nan():
        return right.is_nan()
    if left == right:
        return True
    small, large = sorted([abs(left), abs(right)])
    if sign != "=" and (large < MIN_FLOAT or (small > MAX_FLOAT and left * right > 0)):
        return True
    if sign != "=" and right == 0 and abs(left) < residue:
        return True
    tolerance = EXACT_TOLERANCE if sign == "=" else APPROXIMATE_TOLERANCE
    return large.is_finite() and abs(left - right) <= tolerance * large


def verify_equations(line):
    """Yield each equation in `line` that has numbers only, and whether it is true."""
    parts = re.split(r"([=≈←])(?![^\[]*\])", line)
    values = [evaluate_side(side) for side in parts[::2]]
    for k, sign in enumerate(parts[1::2]):
        left, right = values[k : k + 2]
        if left is not None and right is not None:
            numbers = re.findall(NUMBER_PATTERN, parts[2 * k].replace("−", "-"))
            residue = max([MIN_RESIDUE, *(FLOAT_EPSILON * Decimal(x) for x in numbers)])
            with localcontext(EXACT_CONTEXT):
                is_true = np.all(
                    apply_elementwise(is_relation_true, left, sign, right, residue)
                )
            yield " ".join("".join(parts[2 * k : 2 * k + 3]).split()), bool(is_true)


def extract_formula_lines(text):
    """Return the formulas of a plain text, each on one line."""
    lines = re.sub(r"\n +(?=[=≈] )", " ", text).splitlines()
    return [
        line
        for line in lines
        if line.startswith("    ") and not line.lstrip().startswith("taken at")
    ]


def assert_lines_true(lines, min_count=1):
    """Assert that `lines` have at least `min_count` numeric equations, and no false one."""
    results = {*verify_equations(line) for line in set(lines)}
    false_equations = sorted((text for text, is_true in results if not is_true), key=len)
    assert not false_equations, "\n".join(false_equations[:12])
    assert len(results) >= min_count


# The formulas that a page shows, read from their MathML. A blank cell is □.
PAGE_LINES = """() => {
  const readElement = (element) => {
    if (element.matches("small")) return "";
    const parts = [...element.children].map(readElement);
    if (parts.length === 0) return element.textContent || (element.matches("mn") ? "□" : "");
    const [first, second] = parts;
    const textByTag = {
      mfrac: `((${first})/(${second}))`,
      msup: `${first}^(${second})`,
      msqrt: `sqrt(${first})`,
      munder: first,
      mtable: `matrix(${parts})`,
      mtr: `(${parts},)`,
    };
    return textByTag[element.localName] ?? parts.join("");
  };
  const findVisible = (selector) =>
    [...document.querySelectorAll(`#formulas ${selector}`)]
      .filter((element) => element.getClientRects().length > 0);
  // The chain rule view wraps by splitting its rows over several tables.
  const readFactorRows = (element) => {
    const tables = [...element.querySelectorAll("table")];
    return [...tables[0].rows]
      .map((_, index) => tables.map((table) => readElement(table.rows[index])).join(""))
      .filter((row) => /^[=≈]/.test(row));
  };
  return [
    ...findVisible(".formula").map(readElement),
    ...findVisible(".factors").flatMap(readFactorRows),
  ];
}"""
