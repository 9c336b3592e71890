import pytest

from micrograd_de.common.colors import LAYER_COLORS
from micrograd_de.common.localization import LocalizedText
from micrograd_de.teaching.rendering.document import (
    Conditional,
    Figure,
    Formula,
    Table,
    TableStyle,
)
from micrograd_de.teaching.rendering.latex import (
    render_latex_document,
    render_latex_section,
)
from micrograd_de.teaching.rendering.math_nodes import Token
from micrograd_de.teaching.rendering.typesetting import typeset_term
from micrograd_de.teaching.symbolic.operators import Operator
from micrograd_de.teaching.symbolic.terms import ONE, Symbol, make_operation

TITLE = [LocalizedText("Title", "Titel")]
a, b = map(Symbol, "ab")


def render_block(block):
    return render_latex_section(TITLE, [block], "en").removeprefix("\\section*{Title}\n\n")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (typeset_term(a / b), r"\frac{a}{b}"),
        (typeset_term(a**2), "a^{2}"),
        (typeset_term(Symbol("δ") ** 2), r"{\delta}^{2}"),
        (typeset_term((a - b) ** 2), "(a - b)^{2}"),
        (typeset_term((a / b) ** 2), r"{\Bigl(\frac{a}{b}\Bigr)}^{2}"),
        (typeset_term(make_operation(Operator.SQRT, a)), r"\sqrt{a}"),
        (typeset_term(make_operation(Operator.ABS, -a)), "|{-}a|"),
        (
            typeset_term(a + b, color=LAYER_COLORS[0]),
            r"\textcolor{blue}{a} + \textcolor{blue}{b}",
        ),
    ],
)
def test_render_latex_section_renders_formulas(line, expected):
    assert render_block(Formula(line)) == rf"\formula{{$\displaystyle {expected}$}}"


def test_render_latex_section_keeps_an_introduction_with_the_next_block():
    assert render_block(LocalizedText("Thus:", "Also:")) == r"Thus:\nopagebreak"
    assert render_block(LocalizedText("Done.", "Fertig.")) == "Done."


def test_render_latex_section_omits_a_figure_without_a_scene():
    assert render_block(Figure(lambda: None)) == ""


def test_render_latex_section_rejects_unresolved_blocks():
    with pytest.raises(TypeError, match="blocks must be resolved"):
        render_block(Conditional(ONE, []))


def test_render_latex_document_fits_wide_tables_and_starts_a_page_per_body(
    pdflatex, tmp_path
):
    row = [(Token(str(number)),) for number in range(1000, 1020)]
    bodies = [
        render_latex_section(TITLE, [Table([row, row], style=style)], "de")
        for style in TableStyle
    ]
    path = tmp_path / "tables.tex"
    path.write_text(render_latex_document(bodies), "utf-8")
    pages = pdflatex(path)
    assert len(pages) == len(TableStyle)
    for page in pages:
        assert "Titel" in page
        assert all(str(number) in page for number in range(1000, 1020))
