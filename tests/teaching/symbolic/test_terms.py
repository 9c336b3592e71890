import pytest

from micrograd_de.teaching.symbolic.operators import CustomOperator
from micrograd_de.teaching.symbolic.terms import (
    Role,
    Symbol,
    find_symbols,
    make_operation,
    serialize_term,
    substitute_symbols,
)

X = Symbol("x")
Y = Symbol("y", color="#c4161c")


@pytest.mark.parametrize(
    ("symbol", "key"),
    [
        (Symbol("w¹₁₁"), "w¹₁₁"),
        (Symbol("w¹₁₁", role=Role.UPDATED_VALUE), "w¹₁₁\tnew"),
        (Symbol("z¹₁", index=2), "z¹₁\t2"),
        (Symbol("x", step=1), "x\t step 2"),
        (Symbol("z¹₁", index=2, step=2), "z¹₁\t2 step 3"),
        (Symbol("C₁", role=Role.SUMMAND, index=0), "C₁\tsummand 0"),
        (Symbol("x.grad", role=Role.ADJOINT, step=1), "x.grad\tgrad step 2"),
    ],
)
def test_symbol_key_matches_saved_practice_entries(symbol, key):
    assert symbol.key == key


def test_term_keeps_operand_order_in_reflected_operators():
    assert serialize_term(2 / (1 - X)) == ["/", 2, ["-", 1, "x"]]


def test_term_has_no_truth_value():
    with pytest.raises(TypeError, match="evaluate_term"):
        bool(X > 0)


def test_substitute_symbols_is_not_recursive_and_keeps_color():
    term = substitute_symbols(X * Y, {"y": Y + 1})
    assert find_symbols(term) == [X, Y]
    assert term.operands[1].color == Y.color


def test_serialize_term_rejects_custom_operator():
    with pytest.raises(TypeError, match="built-in operators"):
        serialize_term(make_operation(CustomOperator("cube"), X))
