import pytest

from micrograd_de.teaching.rendering.latex_symbols import (
    convert_label_to_latex,
    convert_math_to_latex,
    convert_text_to_latex,
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("w²₁,₁₃", "w^{2}_{1,13}"),
        ("∂C/∂Θ₁", r"\partial C/\partial \Theta_{1}"),
        ("λ", r"\lambda "),
        ("tanh", r"\mathrm{tanh}"),
        ("1e−5", r"1\mathrm{e}{-}5"),
        (" += ", r" \mathrel{+}= "),
        (" ", r"\,"),
        ("²", "{}^{2}"),
    ],
)
def test_convert_math_to_latex(text, expected):
    assert convert_math_to_latex(text) == expected


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("x", "x"),
        ("x1.grad", r"\mathit{x1}.\mathit{grad}"),
        ("∂f/∂x", r"\partial f/\partial x"),
        ("w_{1}", r"\text{w\_\{1\}}"),
        (r"\input{a}", r"\text{\textbackslash{}input\{a\}}"),
    ],
)
def test_convert_label_to_latex_escapes_all_but_identifiers(label, expected):
    assert convert_label_to_latex(label) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$&%#", r"\$\&\%\#"),
        ("--", "-{}-{}"),
        ("[x]", "{[}x{]}"),
        ("für a₁", "für $a_{1}$"),
        ("η = 1", r"$\eta$~=~1"),
        ("日", "{[U+65E5]}"),
    ],
)
def test_convert_text_to_latex_keeps_text_as_typed(text, expected):
    assert convert_text_to_latex(text) == expected
