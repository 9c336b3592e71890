"""Stepping through a walkthrough page: its views, cells and δ selection."""

import pytest

from helpers.pages import find_overflowing, get_diagram_value, get_formula_text
from helpers.problems import LABELS, NAMES, build_expression, load_named_problem
from micrograd_de import MLP, Value, explain

GET_FOCUSED_KEY = "document.activeElement.closest('[data-key]')?.dataset.key"


def get_highlighted_keys(page, class_name):
    cells = page.locator(f"#diagram .{class_name}:not(.edge)").all()
    return {cell.get_attribute("data-key") for cell in cells}


def get_forward_table_rows(page):
    rows = page.locator("#value-tables table").first.locator("tr").all_inner_texts()
    return [row.split() for row in rows[1::2]]


def test_navigation_by_button_key_slider_and_phase(open_walkthrough):
    page = open_walkthrough()
    assert get_diagram_value(page, "z¹₁") == ""
    assert get_diagram_value(page, "w¹₁₁") == "0.5"
    page.click("#next")
    assert get_diagram_value(page, "z¹₁") == "0.4"
    assert get_diagram_value(page, "z¹₂") == ""
    page.keyboard.press("ArrowRight")
    assert get_diagram_value(page, "z¹₂") == "−0.8"
    assert "step=2&" in page.url
    page.locator("#step-slider").fill("11")
    assert get_highlighted_keys(page, "is-output") == {"δ¹₁"}
    assert get_highlighted_keys(page, "is-input") == {"a¹₁", "w²₁₁", "w²₁₂", "δ²₁", "δ²₂"}
    page.keyboard.press("ArrowLeft")
    assert get_diagram_value(page, "δ¹₁") == ""
    page.click("[data-phase='5']")
    assert "0.2338→0.2213" in get_formula_text(page)


def test_language_switch_survives_reload(open_walkthrough):
    page = open_walkthrough(fragment="#step=11")
    page.click("[data-lang=de]")
    page.reload()
    assert get_diagram_value(page, "δ¹₁") == "0.0276"
    assert "Steigung" in page.inner_text("#sentence")
    assert "slope" not in page.inner_text("body")


@pytest.mark.parametrize(
    ("step", "expected"),
    [(7, [["3"], ["2"], ["1"]]), (9, [["3", "0.1478"], ["2", "0.1478", "0.0626"], ["1"]])],
)
def test_delta_table_fills_row_by_row(open_walkthrough, step, expected):
    page = open_walkthrough(fragment=f"#step={step}")
    rows = page.locator("tr[data-first-step]").all_inner_texts()[1:]
    assert [row.split() for row in rows] == expected


def test_forward_table_shows_z_and_a(open_walkthrough):
    page = open_walkthrough("batch", "#step=8")
    assert get_forward_table_rows(page) == [["1", "4", "−6"], ["1", "4", "−6"]]
    page = open_walkthrough("binary", "#step=4")
    assert get_forward_table_rows(page) == [["1", "−1", "1"], ["1", "0", "0.7311"]]


def test_substituted_view_expands_one_layer_per_click(open_walkthrough):
    page = open_walkthrough(fragment="#step=11&view=substituted")
    assert "𝑦" not in get_formula_text(page)
    page.click("#expand-layer")
    assert get_formula_text(page).count("𝑦") == 2
    assert get_formula_text(page).endswith("reachestheoutput.")


@pytest.mark.slow
def test_substituted_view_stops_before_overflowing(open_walkthrough):
    walkthrough = explain(MLP(4, [8, 8, 3], seed=0), [1, 2, 3, 4], [1, 0, 0])
    for step in 9, 17, 24, 33, 45:
        page = open_walkthrough(walkthrough, f"#step={step}&view=substituted")
        for _ in range(3):
            page.click("#expand-layer", force=True)
            assert find_overflowing(page, ["formulas"]) == []
        assert ("outgrow" in get_formula_text(page)) == (step != 24)


def test_substituted_view_lists_all_gradients_of_a_neuron(open_walkthrough):
    page = open_walkthrough(fragment="#step=17&view=substituted")
    assert get_formula_text(page).count("𝜕𝐶") == 3
    text = get_formula_text(open_walkthrough("batch", "#step=8&view=substituted"))
    assert text.startswith("(𝜕𝐶/𝜕𝑤111,𝜕𝐶/𝜕𝑤211,𝜕𝐶/𝜕𝑏11)=")
    assert text.endswith("·(𝑥1,𝑥2,1)")


def test_chain_view_cycles_through_all_weights(open_walkthrough):
    page = open_walkthrough(fragment="#step=17")
    page.click("[data-view=chain]")
    weights = set()
    for _ in range(3):
        weights.add(get_formula_text(page).partition("→")[0])
        page.click("#next-parameter")
    assert weights == {"𝑤112", "𝑤212", "𝑤312"}


def test_matrix_view_shows_shapes_and_blanks(open_walkthrough):
    text = get_formula_text(open_walkthrough(fragment="#step=11&view=matrix"))
    assert "0.0276𝛿13×1" in text
    assert "1−1.5−0.520.51(𝑊2)𝑇3×2" in text
    text = get_formula_text(open_walkthrough(fragment="#step=20&view=matrix"))
    assert "0.2338→0.2213" in text
    assert "0.4890" in text


def test_matrix_view_shows_forward_pass(open_walkthrough):
    text = get_formula_text(open_walkthrough("batch", "#step=2&view=matrix"))
    assert text == "14𝑧12×1=1−121𝑊12×2·21𝑥2×1+0−1𝑏12×114𝑎12×1=relu14𝑧12×1"


@pytest.mark.parametrize("step", [19, 20], ids=["with-delta-table", "without-delta-table"])
def test_delta_selection_works_by_keyboard(open_walkthrough, step):
    page = open_walkthrough(fragment=f"#step={step}")
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate(GET_FOCUSED_KEY) == "δ²₁":
            break
    page.keyboard.press("Enter")
    dependent_keys = {"δ¹₁", "δ¹₂", "δ¹₃", "∂C/∂w²₁₁", "∂C/∂w²₂₁", "∂C/∂w²₃₁"}
    assert get_highlighted_keys(page, "is-dependent") == dependent_keys
    page.keyboard.press("Escape")
    assert get_highlighted_keys(page, "is-dependent") == set()


def test_delta_selection_works_with_space(open_walkthrough):
    page = open_walkthrough(fragment="#step=20")
    page.locator('#diagram g[data-key="δ²₁"]').press("Space")
    assert get_highlighted_keys(page, "is-output") == {"δ²₁"}
    assert "selected=" in page.url


def test_perturbation_matches_engine(open_walkthrough):
    model = load_named_problem("branching").build_model()
    before = explain(model, x=0.8, y=0)
    model.layers[1].neurons[0].w[0].data += 0.01 / before.a[0][0]  # adds 0.01 to z²₁
    cost_change = explain(model, x=0.8, y=0).cost - before.cost

    text = get_formula_text(open_walkthrough(fragment="#step=19&selected=δ²₁"))
    assert "≈0.000626" in text
    assert f"≈{cost_change:.6f}" in text
    assert "kink" not in text


def test_perturbation_reports_nondifferentiable_point(open_walkthrough):
    walkthrough = explain(MLP(2, [3, 1], "relu", seed=0), [0, 0], 1)
    page = open_walkthrough(walkthrough, "#step=9&selected=δ¹₁")
    assert "crosses a kink" in page.inner_text("#formulas")


def test_formula_text_is_selectable(open_walkthrough):
    page = open_walkthrough(fragment="#step=11&view=substituted")
    box = page.locator("#formulas .formula").bounding_box()
    page.mouse.move(box["x"] + 2, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 300, box["y"] + 20)
    page.mouse.up()
    assert "𝑤" in page.evaluate("String(getSelection())")


def test_expression_page_typesets_powers(open_walkthrough):
    page = open_walkthrough(explain(build_expression("x^3/y", x=-2, y=4)), "#step=1")
    assert page.locator("h1 mfrac msup").count() == 1
    assert "**" not in page.text_content("#diagram")
    assert page.locator("#formulas msup").count() == 4
    assert "3·(−2)2=12" in get_formula_text(page)


def test_expression_page_accumulates_adjoint(open_walkthrough):
    h = Value(2) * 3
    h.label = "h"
    page = open_walkthrough(explain(h * h + h), "#step=5")
    states = []
    for _ in range(4):
        adjoint = get_diagram_value(page, "h.grad\tgrad")
        pending_count = page.inner_text('[data-key="h\twaits"]')
        states.append((adjoint, pending_count))
        page.click("#next")
    assert states == [("0", "3"), ("1", "2"), ("7", "1"), ("13", "0")]


def test_expression_page_labels_each_edge_with_its_derivative(open_walkthrough):
    page = open_walkthrough(explain(build_expression("x*y", x=2, y=5)), "#step=1")
    x_top = page.locator('#diagram g[data-key="x"]').bounding_box()["y"]
    y_top = page.locator('#diagram g[data-key="y"]').bounding_box()["y"]
    edges = page.locator("#diagram g[data-key*=local]").all()
    edges.sort(key=lambda edge: edge.bounding_box()["y"], reverse=x_top > y_top)
    assert [edge.text_content() for edge in edges] == ["5", "2"]


def test_labels_are_shown_as_text(open_walkthrough):
    page = open_walkthrough(explain(sum(Value(1, label=label) for label in LABELS)))
    page.keyboard.press("End")
    assert set(LABELS) <= set(page.locator("#diagram text").all_text_contents())
    derivatives = page.locator("#formulas mtext:visible").all_text_contents()
    assert derivatives == [f"∂f/∂{name}" for name in NAMES]
    page.click("#edit")
    page.click("#train")
    for label, name in zip(LABELS, NAMES):
        page.select_option("#x-parameter", name)
        assert label in page.text_content("#parameter-plot svg")
    assert page.locator("#plots b, h1 b, #fields b").count() == 0


def test_title_keeps_braces_of_label(open_walkthrough):
    page = open_walkthrough(explain(Value(2, label="w_{1}") * 3))
    assert "w_{1}" in page.title()
