"""Formulas as trees. Arithmetic on terms builds a term instead of computing a number.

>>> a = Symbol("a")
>>> serialize_term(a * (1 - a))
['*', 'a', ['-', 1, 'a']]
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from .operators import CustomOperator, Operator, get_base_operator

type SerializedTerm = float | str | list[SerializedTerm]


class Term:
    """A node of a formula: a Symbol, a Constant, a Matrix or an Operation."""

    def __add__(self, other: Term | float) -> Operation:
        return make_operation(Operator.ADD, self, other)

    def __radd__(self, other: float) -> Operation:
        return make_operation(Operator.ADD, other, self)

    def __sub__(self, other: Term | float) -> Operation:
        return make_operation(Operator.SUBTRACT, self, other)

    def __rsub__(self, other: float) -> Operation:
        return make_operation(Operator.SUBTRACT, other, self)

    def __mul__(self, other: Term | float) -> Operation:
        return make_operation(Operator.MULTIPLY, self, other)

    def __rmul__(self, other: float) -> Operation:
        return make_operation(Operator.MULTIPLY, other, self)

    def __truediv__(self, other: Term | float) -> Operation:
        return make_operation(Operator.DIVIDE, self, other)

    def __rtruediv__(self, other: float) -> Operation:
        return make_operation(Operator.DIVIDE, other, self)

    def __pow__(self, other: Term | float) -> Operation:
        return make_operation(Operator.POWER, self, other)

    def __matmul__(self, other: Term) -> Operation:
        return make_operation(Operator.MATMUL, self, other)

    def __gt__(self, other: Term | float) -> Operation:
        return make_operation(Operator.GREATER, self, other)

    def __neg__(self) -> Operation:
        return make_operation(Operator.NEGATE, self)

    def __bool__(self) -> bool:
        raise TypeError("a Term has no truth value; pass it to evaluate_term")

    def contains_operator(self, *operators: Operator) -> bool:
        """Return whether this term has one of `operators`, or its FLOAT variant."""
        return any(
            isinstance(subterm, Operation)
            and get_base_operator(subterm.operator) in operators
            for subterm in walk_term(self)
        )


class Role(StrEnum):
    """What distinguishes symbols with the same name, such as w before and after a step.

    The values are part of the keys, which links and saved practice entries contain.
    """

    NONE = ""
    HYPERPARAMETER = "rate"  # η or μ; an expression's input may have the same name
    UPDATED_VALUE = "new"
    VELOCITY = "velocity"
    UPDATED_VELOCITY = "new velocity"

    BATCHING = "batch"  # selects the samples of a step
    NEXT_BATCH = "next"
    SUMMAND = "summand"  # one sample's term in a sum over the batch
    MINIBATCH = "step"  # the cost of a minibatch, or its gradient
    DATASET = "all"  # the cost of all samples
    AFTER_UPDATE = "after"

    LOCAL_DERIVATIVE = "local"
    ADJOINT = "grad"
    ERROR_BOUND = "error"  # on the roundoff error of a value
    PENDING_COUNT = "waits"  # the contributions that an adjoint still lacks

    # The effect of perturbing one z
    PREDICTED_CHANGE = "predicted"
    ACTUAL_CHANGE = "real"
    CROSSES_NONDIFFERENTIABLE_POINT = "kink"


@dataclass(frozen=True)
class Symbol(Term):
    """A name for a number, or for one number in each sample."""

    name: str
    color: str = ""
    is_label: bool = False  # whether `name` contains a user's text
    role: Role = Role.NONE
    index: int | None = None  # numbers the samples, summands or partial adjoints
    step: int = 0  # the training step, on a sheet that has several

    @cached_property
    def key(self) -> str:
        r"""The identifier under which the symbol's value is stored. It is never parsed.

        >>> Symbol("w").key, Symbol("w", role=Role.UPDATED_VALUE, step=1).key
        ('w', 'w\tnew step 2')
        """
        qualifier = self.role.value
        if self.index is not None:
            qualifier = f"{qualifier} {self.index}".lstrip()
        if self.step:
            qualifier += f" step {self.step + 1}"
        return f"{self.name}\t{qualifier}" if qualifier else self.name  # no name has a tab


@dataclass(frozen=True)
class Constant(Term):
    """A number in a formula."""

    value: float
    text: str = ""  # replaces the digits, as ½ does


@dataclass(frozen=True)
class Matrix(Term):
    """A named matrix or column vector of symbols."""

    name: str
    rows: list[list[Symbol]]


@dataclass(frozen=True)
class Operation(Term):
    """An operator applied to its operands."""

    operator: Operator | CustomOperator
    operands: tuple[Term, ...]
    color: str = ""


class Relation(StrEnum):
    """The sign between the two sides of an equation."""

    EQUALS = " = "
    ASSIGN = " ← "
    ACCUMULATE = " += "


@dataclass(frozen=True)
class Equation:
    """The definition of the symbol `result` by `term`."""

    result: Symbol
    term: Term
    stable_form: Term | None = None  # replaces a `term` that can overflow or is abridged
    intermediate_forms: tuple[Term, ...] = ()  # the derivation that leads to `term`
    relation: Relation = Relation.EQUALS

    @property
    def evaluated_term(self) -> Term:
        """The term from which the result is computed."""
        return self.term if self.stable_form is None else self.stable_form


ZERO = Constant(0)
ONE = Constant(1)
HALF = Constant(0.5, "½")
ELLIPSIS = Constant(0, "⋯")  # stands for the omitted terms of a long sum


def as_term(value: Term | float) -> Term:
    """Return `value`, wrapped in a Constant if it is a number."""
    return value if isinstance(value, Term) else Constant(value)


def make_operation(
    operator: Operator | CustomOperator, *operands: Term | float
) -> Operation:
    """Return the term that applies `operator` to `operands`."""
    return Operation(operator, tuple(map(as_term, operands)))


def sum_terms(terms: Iterable[Term]) -> Term:
    """Return the sum of one or more terms as a single operation."""
    first, *others = terms
    return make_operation(Operator.ADD, first, *others) if others else first


def walk_term(term: Term) -> Iterator[Term]:
    """Yield `term` and all its subterms, in preorder."""
    yield term
    if isinstance(term, Operation):
        for operand in term.operands:
            yield from walk_term(operand)


def find_symbols(term: Term) -> list[Symbol]:
    """Return every occurrence of a symbol in `term`, from left to right."""
    return [subterm for subterm in walk_term(term) if isinstance(subterm, Symbol)]


def substitute_symbols(term: Term, terms_by_key: Mapping[str, Term]) -> Term:
    """Replace the symbols in `terms_by_key`. An operation inherits the symbol's color."""
    if isinstance(term, Operation):
        operands = (substitute_symbols(operand, terms_by_key) for operand in term.operands)
        return replace(term, operands=tuple(operands))
    if isinstance(term, Symbol) and term.key in terms_by_key:
        replacement = terms_by_key[term.key]
        if isinstance(replacement, Operation):
            return replace(replacement, color=term.color)
        return replacement
    return term


def serialize_term(term: Term) -> SerializedTerm:
    """Return `term` for a page's evaluator: a number, a key, or [operator, *operands]."""
    match term:
        case Constant():
            return term.value
        case Symbol():
            return term.key
        case Operation(Operator() as operator, operands):
            return [operator.value, *map(serialize_term, operands)]
    raise TypeError(f"term must be scalar and have built-in operators only, got {term!r}")
