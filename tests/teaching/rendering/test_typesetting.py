import pytest

from micrograd_de.common.number_format import format_number
from micrograd_de.teaching.rendering.math_nodes import (
    EqualsSign,
    Placeholder,
    Precedence,
    Token,
    TokenKind,
)
from micrograd_de.teaching.rendering.placeholders import fill_placeholders
from micrograd_de.teaching.rendering.text import to_plain_text
from micrograd_de.teaching.rendering.typesetting import (
    make_equals_sign,
    make_number_token,
    typeset_full_equation,
    typeset_numeric,
    typeset_result,
    typeset_term,
    typeset_value,
)
from micrograd_de.teaching.symbolic.operators import CustomOperator, Operator
from micrograd_de.teaching.symbolic.terms import (
    ELLIPSIS,
    HALF,
    Constant,
    Equation,
    Matrix,
    Relation,
    Symbol,
    make_operation,
)

a, b, c, z = map(Symbol, "abcz")
VALUES = {"a": 2, "b": -3, "c": 0.5, "z": -6}


def render_with_values(line):
    return to_plain_text(fill_placeholders(line, lambda key, _: format_number(VALUES[key])))


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (a + b * c, "a + b c"),
        ((a + b) * c, "(a + b) c"),
        (a - (b + c), "a − (b + c)"),
        (a - b - c, "a − b − c"),
        (a + -b, "a + (−b)"),
        (-(a + b), "−(a + b)"),
        (-(a**2), "−a²"),
        ((-a) ** 2, "(−a)²"),
        ((a**b) ** c, "(a^b)^c"),
        (Symbol("z¹₁") ** 2, "(z¹₁)²"),
        (a * -2, "a · (−2)"),
        (HALF * (a - b) ** 2, "½ (a − b)²"),
        (a > 0, "[a > 0]"),
        (make_operation(Operator.ABS, a - b), "|a − b|"),
        (make_operation(Operator.EXP, -a), "e^(−a)"),
        (make_operation(Operator.LOG, a), "ln(a)"),
        (make_operation(Operator.SIGMOID, a), "σ(a)"),
        (make_operation(Operator.MAX, 0, a), "max(0, a)"),
        (make_operation(Operator.LOGSUMEXP, 0, a), "ln(1 + e^a)"),
        (make_operation(Operator.FLOAT_SUBTRACT, a, b), "a − b"),
        (make_operation(CustomOperator("cube"), a), "cube(a)"),
    ],
)
def test_typeset_term_writes_only_necessary_parentheses(term, expected):
    assert to_plain_text(typeset_term(term)) == expected


def test_typeset_term_separates_labels_and_numbers_with_a_dot():
    x = Symbol("x", is_label=True)
    assert to_plain_text(typeset_term(x * x)) == "x · x"
    assert to_plain_text(typeset_term(a * x**2)) == "a · x²"
    assert render_with_values(typeset_term(a * b, numbers=True)) == "2 · (−3)"


def test_typeset_term_marks_a_users_text_as_a_label():
    term = make_operation(CustomOperator("<op>"), Symbol("<x>", is_label=True))
    labels = [token.text for token in typeset_term(term) if token.kind is TokenKind.LABEL]
    assert labels == ["<op>", "<x>"]


def test_typeset_term_keeps_the_color_of_a_subterm():
    line = typeset_term(a + Symbol("b", color="red"), color="blue")
    assert [token.color for token in line] == ["blue", "blue", "red"]


def test_typeset_term_enlarges_parentheses_around_a_fraction():
    assert typeset_term((a / b + c) * c)[0] == Token("(", TokenKind.LARGE_DELIMITER)
    assert typeset_term((a + c) * c)[0] == Token("(")


def test_typeset_term_transposes_a_matrix_by_name_or_by_entries():
    transposed = make_operation(Operator.TRANSPOSE, Matrix("W", [[a, b], [c, z]]))
    assert to_plain_text(typeset_term(transposed)) == "Wᵀ"
    assert render_with_values(typeset_term(transposed, numbers=True)) == "[2 0.5; −3 −6]"


def test_typeset_term_applies_a_function_to_a_matrix_without_parentheses():
    term = make_operation(Operator.TANH, Matrix("z", [[a], [b]]))
    assert render_with_values(typeset_term(term, numbers=True)) == "tanh[2; −3]"


def test_typeset_term_rejects_other_types():
    with pytest.raises(TypeError, match="term"):
        typeset_term(1.5)


@pytest.mark.parametrize(
    ("text", "min_precedence", "expected"),
    [
        ("−2", Precedence.SIGNED, "−2"),
        ("−2", Precedence.SUM, "(−2)"),
        ("1e−5", Precedence.PRODUCT, "1e−5"),
        ("1e−5", Precedence.ATOM, "(1e−5)"),
        ("2", Precedence.ATOM, "2"),
    ],
)
def test_make_number_token_parenthesizes_by_precedence(text, min_precedence, expected):
    assert make_number_token(text, min_precedence=min_precedence).text == expected


@pytest.mark.parametrize(
    ("equation", "expected"),
    [
        (Equation(z, a * b), "z = a b = 2 · (−3) = −6"),
        (Equation(z, a * b, intermediate_forms=(b * a,)), "z = b a = a b = 2 · (−3) = −6"),
        (Equation(z, Constant(-6)), "z = −6"),
        (Equation(z, z), "z = z = −6"),
        (Equation(z, make_operation(CustomOperator("f", is_derivative=True))), "z = −6"),
    ],
)
def test_typeset_full_equation_omits_redundant_forms(equation, expected):
    assert render_with_values(typeset_full_equation(equation)) == expected


def test_typeset_numeric_keeps_an_assignment_arrow():
    assignment = Equation(z, a * b, relation=Relation.ASSIGN)
    assert render_with_values(typeset_numeric(assignment)) == "z ← 2 · (−3) = −6"
    assert render_with_values(typeset_numeric(Equation(z, a * b))) == "z = 2 · (−3) = −6"


def test_typeset_result_checks_only_a_term_that_is_shown_in_full():
    assert typeset_result(a + b, z) == (
        EqualsSign(("a", "b", "z"), a + b),
        Placeholder("z"),
    )
    assert typeset_result(a + ELLIPSIS, z)[0].expression is None


def test_typeset_value_takes_another_left_side():
    assert render_with_values(typeset_value(a)) == "a = 2"
    assert render_with_values(typeset_value(a, left_side=(Token("x"),))) == "x = 2"


def test_make_equals_sign_lists_each_key_once():
    assert make_equals_sign(a * b + a, c).keys == ("a", "b", "c")
