"""The walkthrough page printed as slides."""

import re
import subprocess
import unicodedata

import pytest
from pytest import approx

from helpers.pages import (
    PHONE_SIZE,
    get_diagram_value,
    get_formula_text,
    get_last_step_index,
    set_url_parameters,
)
from helpers.problems import load_named_problem
from helpers.programs import require_executable
from micrograd_de import MLP, explain, half_squared_error

BUTTON_LABELS = re.compile(
    r"\b(Back|Next|Edit|Train|Slides|Reset|Run|Numeric|Matrix|Weiter|Zurück|EN|DE)\b"
)
NUMBER_BOUNDS = re.compile(r'yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">−?\d+\.\d+<')
MIN_LEGIBLE_HEIGHT = 9  # of a number, in points
BEAMER_DOCUMENT = r"""\documentclass[aspectratio=169]{beamer}
\usepackage{pdfpages}
\begin{document}
\begin{frame}{Before}\end{frame}
{\setbeamercolor{background canvas}{bg=}
\includepdf[pages=-]{slides.pdf}}
\begin{frame}{After}\end{frame}
\end{document}
"""


@pytest.fixture
def print_slides(tmp_path):
    """Print a Chromium page, and return the path of the PDF."""

    def print_page(page):
        page.pdf(path=tmp_path / "slides.pdf", prefer_css_page_size=True)
        return tmp_path / "slides.pdf"

    return print_page


def run_poppler(program, *arguments):
    return subprocess.check_output([require_executable(program), *arguments])


def read_slides(pdf):
    """Return the text of each slide, all of which must be 16:9."""
    slides = run_poppler("pdftotext", "-raw", pdf, "-").decode().split("\f")[:-1]
    description = run_poppler("pdfinfo", "-l", "999", pdf).decode()
    sizes = re.findall(r"size: +([\d.]+) x ([\d.]+)", description)
    aspect_ratios = [float(width) / float(height) for width, height in sizes]
    assert aspect_ratios == approx([16 / 9] * len(slides), abs=0.01)
    return slides


def measure_smallest_numbers(pdf):
    """Return the height of each slide's smallest number, in points on a slide of 540."""
    slides = run_poppler("pdftotext", "-bbox", pdf, "-").decode().split("<page")[1:]
    smallest_heights = []
    for slide in slides:
        bounds = [list(map(float, match)) for match in NUMBER_BOUNDS.findall(slide)]
        assert all(right <= 960 and bottom <= 540 for _, right, bottom in bounds)
        smallest_heights.append(min(bottom - top for top, _, bottom in bounds))
    return smallest_heights


def normalize_text(text):
    return re.sub(r"[\s\u2060]", "", unicodedata.normalize("NFKC", text))


def find_decimals(text):
    return set(re.findall(r"\d+\.\d+", text))


def assert_branching_slides(pdf):
    slides = read_slides(pdf)
    steps = [int(re.search(r"Step\s(\d+) / 20", slide)[1]) for slide in slides]
    assert steps == list(range(21))
    first_step_by_value = {
        "0.5987": 1,  # a¹₁
        "0.6839": 6,  # a³₁
        "0.2338": 7,  # C
        "0.1478": 8,  # δ³₁
        "0.0276": 11,  # δ¹₁
        "0.2213": 20,  # C after the update
    }
    for value, first_step in first_step_by_value.items():
        assert [step for step in steps if value in slides[step]] == steps[first_step:]
    assert not BUTTON_LABELS.search("".join(slides))
    image_list = run_poppler("pdfimages", "-list", pdf).splitlines()[2:]
    assert image_list == []


def test_slides_name_the_selected_sample(open_walkthrough, print_slides):
    model = MLP.from_weights([[[0.5]]], activation="linear")
    page = open_walkthrough(explain(model, [[1], [2]], [[1], [0]]))
    page.select_option("#sample", "2")
    for slide in read_slides(print_slides(page)):
        assert "Sample2" in normalize_text(slide)
        assert "Sample1" not in normalize_text(slide)


def test_slides_have_one_step_each_and_fit_into_beamer(
    open_walkthrough, print_slides, pdflatex, tmp_path
):
    assert_branching_slides(
        print_slides(open_walkthrough(fragment="#step=11&selected=δ²₁"))
    )
    (tmp_path / "talk.tex").write_text(BEAMER_DOCUMENT)
    before, *slides, after = pdflatex(tmp_path / "talk.tex")
    assert "Before" in before
    assert "After" in after
    assert len(slides) == 21
    assert all(f"{step}/20" in normalize_text(slide) for step, slide in enumerate(slides))


@pytest.mark.parametrize(
    ("name", "view", "lang", "size"),
    [
        ("branching", "matrix", "de", (1280, 720)),
        ("chain", "chain", "en", PHONE_SIZE),
        ("softmax", "substituted", "de", (1920, 1080)),
        ("online-momentum", "numeric", "en", (800, 600)),
        ("graph", "numeric", "de", PHONE_SIZE),
        ("zigzag", "numeric", "en", (1280, 720)),
    ],
)
@pytest.mark.slow
def test_slides_match_the_page_at_each_step(
    open_walkthrough, print_slides, name, view, lang, size
):
    fragment = f"#view={view}&lang={lang}"
    slides = read_slides(print_slides(open_walkthrough(name, fragment, size=size)))
    page = open_walkthrough(name, fragment)
    texts = page.locator(
        ":is(#formulas :is(mn, p), #diagram text, #value-tables td):visible"
    )
    assert len(slides) == get_last_step_index(page) + 1
    for step, slide in enumerate(slides):
        set_url_parameters(page, step=step)
        slide_text = normalize_text(slide)
        assert normalize_text(page.inner_text("#sentence")) in slide_text, step
        assert find_decimals(slide) == find_decimals(" ".join(texts.all_text_contents())), (
            step
        )
        formula_text = normalize_text(get_formula_text(page))
        for sign in "∂δ→=≈":
            assert slide_text.count(sign) >= formula_text.count(sign), step
        assert not BUTTON_LABELS.search(slide)


@pytest.mark.slow
def test_slides_have_edited_values_and_leave_the_page_unchanged(
    open_walkthrough, print_slides
):
    page = open_walkthrough(fragment="#step=11&view=substituted&editing=1")
    page.locator("#fields").get_by_label("x", exact=True).fill("1,7")
    page.click("#expand-layer")

    def capture_page():
        areas = ("#diagram", "#formulas", "#fields")
        return {
            "url": page.url,
            "text": page.inner_text("body"),
            "delta": get_diagram_value(page, "δ¹₁"),
            "bounds": [page.locator(area).bounding_box() for area in areas],
            "focus": page.evaluate("document.activeElement.id"),
        }

    before = capture_page()
    slides = read_slides(print_slides(page))
    assert len(slides) == 21
    assert "1.7" in slides[0]
    assert "0.7006" in slides[1]  # σ(0.5 · 1.7)
    assert "0.5987" not in "".join(slides)
    assert capture_page() == before
    assert read_slides(print_slides(page)) == slides
    page.click("#next")
    assert page.inner_text("#step-counter") == "12 / 20"


def test_slides_highlight_their_own_step(open_walkthrough, print_slides):
    pdf = print_slides(open_walkthrough())
    legend = open_walkthrough(fragment="#step=1").locator("#legend .is-output")
    css_color = legend.evaluate("(element) => getComputedStyle(element).backgroundColor")
    highlight_pixels = bytes(map(int, re.findall(r"\d+", css_color))) * 20

    def find_highlight(number):
        """Return the offset of the first highlight in the slide's top half, the diagram."""
        pixels = run_poppler(
            "pdftoppm", "-f", number, "-l", number, "-r", "48", "-H", "180", pdf
        )
        return pixels.find(highlight_pixels)

    assert find_highlight("1") == -1
    assert 0 < find_highlight("2") < find_highlight("3")  # a neuron, then the one below it


def test_slides_button_opens_the_print_dialog(open_walkthrough):
    page = open_walkthrough()
    page.evaluate("() => { window.print = () => (window.hasPrinted = true); }")
    page.click("#slides")
    assert page.evaluate("window.hasPrinted")


@pytest.mark.slow
def test_slides_of_a_large_network_are_legible(open_walkthrough, print_slides):
    walkthrough = explain(MLP(4, [8, 8, 3], seed=0), [0.5] * 4, [1] * 3)
    page = open_walkthrough(walkthrough, "#step=59")
    updates = get_formula_text(page)
    pdf = print_slides(page)
    assert min(measure_smallest_numbers(pdf)) >= 7
    update_slides = read_slides(pdf)[59:]
    for number, slide in enumerate(update_slides, start=1):
        assert f"59/59({number}/{len(update_slides)})" in normalize_text(slide)
    assert "".join(update_slides).count("←") == 139 + 1  # each parameter, and the rule
    assert get_formula_text(page) == updates


@pytest.mark.slow
@pytest.mark.parametrize(("view", "update_count"), [("numeric", 15 + 1), ("matrix", 4)])
def test_slides_show_every_update_with_momentum(
    open_walkthrough, print_slides, view, update_count
):
    model = MLP(2, [2, 3], seed=0)
    walkthrough = explain(model, [0.5, -1], [1, 0, 0], lr=0.1, momentum=0.9)
    pdf = print_slides(open_walkthrough(walkthrough, f"#view={view}"))
    (update_slide,) = read_slides(pdf)[17:]
    assert update_slide.count("←") == 2 * update_count  # v, and then w
    assert measure_smallest_numbers(pdf)[-1] >= MIN_LEGIBLE_HEIGHT


@pytest.mark.slow
def test_slides_of_a_large_graph_are_legible_and_complete(open_walkthrough, print_slides):
    model = MLP(2, [3, 1], seed=0)
    page = open_walkthrough(explain(half_squared_error(model([0.5, -1]), 1), lr=0.1))
    pdf = print_slides(page)
    assert min(measure_smallest_numbers(pdf)) >= MIN_LEGIBLE_HEIGHT

    start, first_overview, *later_steps, last_overview = read_slides(pdf)
    for overview in first_overview, last_overview:
        assert overview.count("grad") == page.locator("#diagram svg > rect").count()
    for step, slide in enumerate([start, *later_steps]):
        assert f"Step{step}/" in normalize_text(slide)
        set_url_parameters(page, step=step)
        results = page.locator("#diagram g.is-output .value").all_text_contents()
        formulas = page.locator("#formulas mn:visible").all_text_contents()
        for number in find_decimals(" ".join(results)):  # in the formulas and the diagram
            assert slide.count(number) > " ".join(formulas).count(number), step


@pytest.mark.parametrize(("name", "parameter"), [("xor", "w¹₁₁"), ("zigzag", "x")])
def test_slides_in_training_mode_are_one_slide_of_plots(
    open_walkthrough, print_slides, name, parameter
):
    page = open_walkthrough(name, f"#training=1&run=[30]&moment=30&first={parameter}")
    before = page.inner_text("body")
    captions = page.locator("#plots figcaption:visible").all_inner_texts()
    (slide,) = read_slides(print_slides(page))
    assert len(captions) > 1
    assert all(normalize_text(caption) in normalize_text(slide) for caption in captions)
    assert "Stepsdone:30" in normalize_text(slide)
    assert page.inner_text("body") == before
    assert not BUTTON_LABELS.search(slide)
    assert "Forward pass" not in slide


@pytest.mark.browser
@pytest.mark.slow
def test_slides_print_in_firefox(firefox_driver, tmp_path):
    def print_problem(name, fragment):
        path = tmp_path / f"{name}.html"
        explain(load_named_problem(name)).save(path)
        firefox_driver.open(path, fragment)
        before = firefox_driver.get_text("body")
        firefox_driver.print_to_pdf(path.with_suffix(".pdf"))
        assert firefox_driver.get_text("body") == before
        return path.with_suffix(".pdf")

    assert_branching_slides(print_problem("branching", "#step=11"))
    slides = read_slides(print_problem("graph", "#lang=de"))
    assert len(slides) == 14
    for step, slide in enumerate(slides):
        assert f"Schritt{step}/13" in normalize_text(slide)
    assert len(read_slides(print_problem("xor", "#training=1"))) == 1
