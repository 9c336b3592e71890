"""From a typed expression to a graph of Values. The text is parsed, and never executed.

Sums and comparisons work as by hand: see arithmetic.py.

>>> output, inputs = parse_expression("-x^2 + 1", ["x=3"])
>>> output.data
-8.0
"""

import ast
import math
import sys
from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from ...engine import Value, as_value
from .expression_functions import (
    BINARY_OPERATORS,
    FUNCTION_NAMES,
    UNARY_FUNCTIONS,
    VARIADIC_FUNCTIONS,
)
from .expression_syntax import MAX_DEPTH, TOO_DEEP_MESSAGE, normalize_name, parse_statements

DECIMAL_POINT_HINT = "write a decimal point, as in 0.5"


class ParsedExpression(NamedTuple):
    """The output node of an expression, and its input nodes by name."""

    output: Value
    inputs: dict[str, Value]


def parse_expression(text: str, assignments: Sequence[str]) -> ParsedExpression:
    """Build the graph of `text`, whose inputs have `assignments` such as "x=2".

    `text` may have named steps, as in "q = x + y; f = q*z". The last one is the output.
    """
    inputs = _parse_assignments(assignments)
    *named_steps, last_step = parse_statements(text, inputs)
    builder = _GraphBuilder(inputs)
    for statement in named_steps:
        builder.define_step(statement)
    output = builder.build_output(last_step)
    for name in builder.values_by_name:
        if name not in builder.used_names:
            raise ValueError(f"{name} has a value, but is not in the expression")
    return ParsedExpression(output, inputs)


def parse_float(text: str) -> float:
    """Return the finite number in `text`, which may have a typographic minus."""
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        hint = f"; {DECIMAL_POINT_HINT}" if "," in text else ""
        raise ValueError(f"expected a number, got {text.strip()!r}{hint}") from None
    if not math.isfinite(number):
        raise ValueError(f"expected a finite number, got {text.strip()!r}")
    return number


def _parse_assignments(assignments: Sequence[str]) -> dict[str, Value]:
    inputs: dict[str, Value] = {}
    for assignment in assignments:
        name, _, number_text = assignment.partition("=")
        name = normalize_name(name.strip())
        if not name.isidentifier() or not number_text or "=" in number_text:
            raise ValueError(
                f"an input must be name=value, got {assignment!r}; put the expression in "
                'quotes and spaces between the inputs, as in "x + y" x=1 y=2'
            )
        try:
            number = parse_float(number_text)
        except ValueError as error:
            raise ValueError(f"in the value of {name}, {error}") from None
        if name in inputs:
            raise ValueError(
                f"{name} must have one value, got two values: "
                f"{inputs[name].data!r} and {number!r}"
            )
        inputs[name] = Value(number, label=name)
    return inputs


class _GraphBuilder:
    """Walks a syntax tree, and accepts only numbers, names, operators and functions."""

    def __init__(self, inputs: dict[str, Value]) -> None:
        self.values_by_name = dict(inputs)
        self.used_names: set[str] = set()

    def define_step(self, statement: ast.stmt) -> None:
        """Build `name = formula`, and let later steps use that name."""
        name, formula = self._split_assignment(statement)
        self.values_by_name[name] = self._build_step(name, formula)

    def build_output(self, statement: ast.stmt) -> Value:
        """Build the last step, which needs no name."""
        if isinstance(statement, ast.Expr):
            return self._build_step("", statement.value)
        return self._build_step(*self._split_assignment(statement))

    def _split_assignment(self, statement: ast.stmt) -> tuple[str, ast.expr]:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=formula):
                if name in self.values_by_name or name in FUNCTION_NAMES:
                    raise ValueError(f"a step must have a new name, but {name} is taken")
                return name, formula
        raise ValueError(
            f"cannot use {ast.unparse(statement)!r}: a step must be name = formula, "
            "as in 'q = x + y; f = q*z'"
        )

    def _build_step(self, name: str, formula: ast.expr) -> Value:
        result = as_value(self._build(formula, depth=1))
        if not math.isfinite(result.data):
            raise ValueError(f"{ast.unparse(formula)} is too large for a float")
        result.label = result.label or name
        return result

    def _build(self, node: ast.expr, depth: int) -> Value | float:
        """A literal stays a number, so that x^2 is a single node with one parent."""
        if depth > MAX_DEPTH:
            raise ValueError(TOO_DEEP_MESSAGE)
        match node:
            case ast.Constant(value=int() | float() as number) if type(number) is not bool:
                if abs(number) > sys.float_info.max:
                    raise ValueError("a number in the expression is too large for a float")
                return number
            case ast.Name(id=name):
                return self._look_up_name(name)
            case ast.UnaryOp(op=ast.USub()):
                return -self._build(node.operand, depth + 1)
            case ast.UnaryOp(op=ast.UAdd()):
                return self._build(node.operand, depth + 1)
            case ast.BinOp() if type(node.op) in BINARY_OPERATORS:
                return self._build_binary_operation(node, depth)
            case ast.Call(func=ast.Name(id=name)):
                return self._build_call(name, node, depth)
        raise ValueError(_describe_unsupported_syntax(node))

    def _look_up_name(self, name: str) -> Value:
        if name in self.values_by_name:
            self.used_names.add(name)
            return self.values_by_name[name]
        if name in FUNCTION_NAMES:
            raise ValueError(f"{name} is a function; write {name}(x)")
        hint = ""
        if all(letter in self.values_by_name for letter in name):
            hint = f", or write {'*'.join(name)} for a product"
        elif name == "e":
            hint = ", or write exp(x) for e^x"
        raise ValueError(f"{name} has no value; add {name}=<number>{hint}")

    def _build_binary_operation(self, node: ast.BinOp, depth: int) -> Value:
        sign, function = BINARY_OPERATORS[type(node.op)]
        left = as_value(self._build(node.left, depth + 1))
        right = self._build(node.right, depth + 1)
        description = f"({left.data}) {sign} ({as_value(right).data})"
        return _call_checked(description, function, left, right)

    def _build_call(self, name: str, call: ast.Call, depth: int) -> Value:
        self._validate_call(name, call)
        arguments = [as_value(self._build(argument, depth + 1)) for argument in call.args]
        if name in VARIADIC_FUNCTIONS:
            return reduce(VARIADIC_FUNCTIONS[name], arguments)
        (argument,) = arguments
        return _call_checked(f"{name}({argument.data})", UNARY_FUNCTIONS[name], argument)

    def _validate_call(self, name: str, call: ast.Call) -> None:
        if name not in FUNCTION_NAMES:
            hint = ""
            if name in self.values_by_name:
                hint = f"; for a product, write {name}*(...)"
            raise ValueError(
                f"unknown function {name}; the functions are "
                f"{', '.join(FUNCTION_NAMES)}{hint}"
            )
        if name in VARIADIC_FUNCTIONS and (len(call.args) < 2 or call.keywords):
            raise ValueError(
                f"{name} must have two or more arguments, as in {name}(x, 0), "
                f"got {ast.unparse(call)!r}"
            )
        if name in UNARY_FUNCTIONS and (len(call.args) != 1 or call.keywords):
            raise ValueError(
                f"{name} must have one argument, got {ast.unparse(call)!r}; "
                f"in a number, {DECIMAL_POINT_HINT}"
            )


def _call_checked(
    description: str, function: Callable[..., Value], *operands: Value | float
) -> Value:
    """The engine raises Python's exceptions, which name neither operation nor operand."""
    try:
        return function(*operands)
    except OverflowError:
        raise ValueError(f"{description} is too large for a float") from None
    except ArithmeticError, ValueError:
        raise ValueError(f"{description} is undefined") from None


def _describe_unsupported_syntax(node: ast.expr) -> str:
    match node:
        case ast.Call(func=ast.Constant() | ast.BinOp() | ast.UnaryOp() | ast.Call()):
            return f"a * is missing after {ast.unparse(node.func)}"
        case ast.Tuple():
            return f"expression must have no comma outside a call; {DECIMAL_POINT_HINT}"
    return (
        f"cannot use {ast.unparse(node)!r}: an expression must consist of numbers, names, "
        "+ - * / ^ and functions"
    )
