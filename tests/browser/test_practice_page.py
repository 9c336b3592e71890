"""The practice page in a browser: feedback, hints, stored progress and layout."""

import json
import math
import random
import re
import shlex
from pathlib import Path

import pytest

from helpers.decimal_solutions import SigmoidNetworkSolver
from helpers.exercises import (
    MINIBATCH_MOMENTUM,
    find_numbers,
    get_problem_path,
    parse_number,
    read_output,
    write_five_sample_problem,
)
from helpers.grading import BIAS_SHEET, find_key
from helpers.pages import PHONE_SIZE, enter_text, get_formula_text
from helpers.problems import PROBLEM_DIRECTORY
from micrograd_de import load_problem

# What the page of release 0.3.0 stored and showed after some answers
RELEASE_RECORDS = json.loads(
    (Path(__file__).parents[1] / "data/release-practice-records.json").read_text("utf-8")
)
# A general rule names these mistakes of that release.
GENERAL_MESSAGES = {
    "You took y − a; it must be a − y.": "A sign is wrong.",
    "This is the old gradient.": "Values from before the last step.",
}
NAVIGATION_KEYS = [
    *(
        "ArrowLeft",
        "ArrowRight",
        "ArrowUp",
        "ArrowDown",
        "PageUp",
        "PageDown",
        "Home",
        "End",
    ),
    *("Tab", "Shift+Tab", "Shift+ArrowDown", "Shift+ArrowRight", "Escape"),
]
READ_ANSWERS = """() => [...document.querySelectorAll(".question")].map(
  (question) => [question.querySelector("input").value, question.dataset.grade])"""
COUNT_OPEN_HINTS = "() => document.querySelectorAll('.hints .formula:not([hidden])').length"
READ_FEEDBACK_BOX = """(selector) => {
  const feedback = document.querySelector(`${selector} .feedback`);
  const { top, bottom } = feedback.getBoundingClientRect();
  return [feedback.textContent, top, bottom];
}"""


@pytest.fixture
def open_practice_page(run_cli, open_page, tmp_path):
    def open_sheet(options=BIAS_SHEET, name="practice.html", **settings):
        run_cli("exercise", *shlex.split(options), "--force")
        return open_page(tmp_path / "out" / name, **settings)

    return open_sheet


def get_selector(key):
    return f'[data-question="{key}"]'


def get_input(page, key):
    return page.locator(f"{get_selector(key)} input")


def submit_answer(page, key, text):
    """Enter an answer, and return the feedback that describes its field."""
    field = get_input(page, key)
    enter_text(field, text)
    return page.inner_text(f'[id="{field.get_attribute("aria-describedby")}"]')


def read_sheet(page):
    return json.loads(page.text_content("#data"))["sheet"]


def open_walkthrough_link(open_page, tmp_path, question):
    name, fragment = question.locator("a").get_attribute("href").split("#")
    return open_page(tmp_path / "out" / name, "#" + fragment)


# Feedback


def test_feedback_on_one_answer(open_practice_page):
    page = open_practice_page("--seed 7")  # x = 2 and w¹₁₁ = 0.5, so a¹₁ = 0.731059
    for text in "0,7311", "0.731", ".73", " 0.731059 ", "+0,7311":
        assert submit_answer(page, "a¹₁", text) == "✓ Right."
    assert submit_answer(page, "z¹₂", "−0,8") == "✓ Right."
    assert "more digits" in submit_answer(page, "a¹₁", "0.7")
    assert "Wrong" in submit_answer(page, "a¹₁", "1")
    assert "Wrong" in submit_answer(page, "a¹₁", "0.7315")
    assert "not a number" in submit_answer(page, "a¹₁", "x")


def test_feedback_on_a_propagated_error_until_its_cause_is_corrected(open_practice_page):
    page = open_practice_page("--seed 7")
    submit_answer(page, "z¹₂", "-0.8")
    assert "Wrong" in submit_answer(page, "z¹₁", "3")
    assert "Follow-through" in submit_answer(page, "a¹₁", f"{1 / (1 + math.exp(-3)):.4f}")
    page.click("[data-lang=de]")
    assert "Folgefehler" in page.inner_text(get_selector("a¹₁"))
    assert "1 richtig, 1 Folgefehler, 1 falsch" in page.inner_text("#summary")
    submit_answer(page, "z¹₁", "1")
    assert "Rechnen Sie es neu" in page.inner_text(get_selector("a¹₁"))


def test_feedback_asks_for_more_digits(open_practice_page):
    page = open_practice_page("--seed 7 --lang de")
    assert "alte Wert" in submit_answer(page, "w¹₁₁\tnew", "0,5")  # 0.4958
    assert "Richtig" in submit_answer(page, "δ²₁", "0,03")  # 0.0266
    assert "mehr Stellen" in submit_answer(page, "δ¹₁", "0,00")  # 0.0042


def test_feedback_names_a_mistake_in_the_current_language(open_practice_page):
    page = open_practice_page()
    feedback = submit_answer(page, "b²₁\tnew", f"{-1.9 + 0.5 * -0.1195:.4f}")
    assert feedback == "✗ You added; it must be subtracted."
    page.click("[data-lang=de]")
    assert "Addiert; richtig ist abziehen." in page.inner_text(get_selector("b²₁\tnew"))


def test_feedback_names_the_empty_entry_that_has_the_mistake(open_practice_page):
    # Step 1 gives x = 3 − 0.1 · 7 = 2.3. With + for − it is 3.7, for which f = 17.39.
    page = open_practice_page("x^2+x x=3 --lr 0.1 --steps 2")
    key = find_key(read_sheet(page), "f", 1)
    assert submit_answer(page, key, "17.39") == (
        "✗ In the empty entry x ← (step 1): You added; it must be subtracted."
    )
    page.click("[data-lang=de]")
    assert "Im leeren Feld x ← (Schritt 1): Addiert" in page.inner_text(get_selector(key))


def test_feedback_offers_two_mistakes_as_alternatives(open_practice_page):
    page = open_practice_page(f"--problem {get_problem_path('batch')}")
    assert "not its z. Or: This is the neuron's own a" in submit_answer(
        page, "∂C₁/∂w¹₂₂", "8"
    )


def test_summary_counts_an_answer_with_two_mistakes_once(open_practice_page):
    page = open_practice_page(f"--problem {get_problem_path('batch')}")
    submit_answer(page, "∂C₁/∂w¹₂₂", "8")
    page.reload()
    _, *mistake_lines = page.inner_text("#summary").splitlines()
    assert mistake_lines == [
        "1 × Take the source's a, not its z. Or: This is the neuron's own a."
    ]


def test_summary_counts_mistakes_after_their_correction(open_practice_page):
    page = open_practice_page(f"--problem {get_problem_path('mazur')}")
    for key, text in ("δ²₁", "0.7414"), ("δ¹₁", "0.0364"), ("δ¹₁", "0.0134"):
        submit_answer(page, key, text)
        submit_answer(page, key, "")
    assert "2 × The slope is left out." in page.inner_text("#summary")


def test_summary_counts_an_independent_solution_as_correct(open_practice_page):
    path = write_five_sample_problem(f"steps = 3\n{MINIBATCH_MOMENTUM}", threshold=True)
    page = open_practice_page(f"--problem {path}")
    rows = SigmoidNetworkSolver(load_problem(path)).solve_steps()
    answers = [str(x) for row in rows for x in row]
    page.locator(".question input").evaluate_all(
        """(inputs, answers) => inputs.forEach((input, index) => {
            input.value = answers[index];
            input.dispatchEvent(new Event("input"));
        })""",
        answers,
    )
    page.reload()
    assert f"Of {len(answers)} entries: {len(answers)} right" in page.inner_text("#summary")


# Hints


def test_hints_open_one_at_a_time(open_practice_page):
    page = open_practice_page(f"--problem {get_problem_path('batch')}")
    submit_answer(page, "δ²₁\t2", "3")
    question = page.locator(get_selector("δ¹₂\t2"))
    hints = []
    for count in range(1, 5):
        question.locator("button").click()
        visible_hints = question.locator(".formula:visible")
        assert visible_hints.count() == count
        hints.append(re.sub(r"\s", "", visible_hints.last.inner_text()))
    assert hints[0].startswith("Ituses")
    assert hints[2].startswith("Withthesolution'snumbers")
    assert hints[2].endswith("(−2)·(−1)·1")
    assert hints[3].endswith("=2")


def test_hints_link_to_the_sample_or_the_batch(open_practice_page, open_page, tmp_path):
    page = open_practice_page(f"--problem {get_problem_path('batch')}")
    for key, expected in ("δ¹₂\t2", "=2"), ("∂E/∂w¹₁₂", "4+22=3"), ("w¹₁₂\tnew", "=1.97"):
        walkthrough = open_walkthrough_link(
            open_page, tmp_path, page.locator(get_selector(key))
        )
        assert expected in get_formula_text(walkthrough)


@pytest.mark.parametrize(
    ("name", "symbol", "occurrence", "result", "phase"),
    [
        ("graph", "∂v2/∂q", 0, 6, "Forward"),
        ("graph", "q.grad", 0, 2, "Backward"),
        ("zigzag", "∂f/∂y", 1, -5.52, "Backward|Gradients"),
        ("zigzag", "x", 2, 0.0933, "Optimi[sz]er"),
        ("zigzag", "f", 3, 1.8278, "Forward"),
        ("five-steps", "a¹₁[3]", 1, 24.159, "Forward"),
        ("five-steps", "∂E/∂b¹₁", 1, -415.21, "Gradients"),
        ("online-momentum", "δ²₁", 1, -0.1361, "Output"),
        ("online-momentum", "C", 1, 0.1511, "Cost"),
        ("online-momentum", "∂C/∂w²₁₁", 1, 0.0749, "Gradients"),
        ("online-momentum", "b²₁", 1, 0.1245, "Optimi[sz]er"),
    ],
)
def test_hints_end_with_the_result_and_link_to_its_step(
    open_practice_page, open_page, tmp_path, name, symbol, occurrence, result, phase
):
    page = open_practice_page(f"--problem {get_problem_path(name)}")
    question = page.locator(get_selector(find_key(read_sheet(page), symbol, occurrence)))
    for _ in range(question.locator(".formula").count()):
        question.locator("button").click()
    assert parse_number(question.locator("mn:visible").last.text_content()) == result
    walkthrough = open_walkthrough_link(open_page, tmp_path, question)
    numbers = walkthrough.locator("#formulas mn").all_text_contents()
    assert result in find_numbers(" ".join(numbers))
    assert re.search(phase, walkthrough.inner_text("#phases [aria-pressed=true]"))


# Stored progress


def update_messages(text):
    for released, current in GENERAL_MESSAGES.items():
        text = text.replace(released, current)
    return text


@pytest.mark.parametrize("release", RELEASE_RECORDS, ids=lambda release: release["options"])
def test_progress_stored_by_the_released_page_is_restored(open_practice_page, release):
    options = release["options"].replace("--problem ", f"--problem {PROBLEM_DIRECTORY}/")
    page = open_practice_page(options)
    record = release["record"]
    page.evaluate(
        "([key, json]) => localStorage.setItem(key, json)",
        [release["storage_key"], json.dumps(record)],
    )
    page.reload()
    for key, text in record["entries"].items():
        assert get_input(page, key).input_value() == text
    for key, count in record["hints"].items():
        assert page.locator(f"{get_selector(key)} .formula:visible").count() == count
    for key, feedback in release["feedback"].items():
        assert page.inner_text(f"{get_selector(key)} .feedback") == update_messages(
            feedback
        )
    assert page.inner_text("#summary") == update_messages("\n".join(release["summary"]))
    stored = page.evaluate("(key) => localStorage.getItem(key)", release["storage_key"])
    assert json.loads(stored).keys() == record.keys()
    assert json.loads(stored)["entries"] == record["entries"]


def test_progress_survives_a_reload_and_belongs_to_one_sheet(run_cli, open_practice_page):
    page = open_practice_page("--seed 7")
    submit_answer(page, "z¹₁", "1")
    page.reload()
    assert "Right" in page.inner_text(get_selector("z¹₁"))
    run_cli("exercise", "--seed", "8", "--force")
    page.reload()
    assert get_input(page, "z¹₁").input_value() == ""


def test_progress_is_shared_between_two_tabs(browser, run_cli, tmp_path):
    run_cli("exercise", *BIAS_SHEET.split())
    with browser.new_context() as context:
        pages = [context.new_page(), context.new_page()]
        for page in pages:
            page.goto((tmp_path / "out/practice.html").as_uri())
        submit_answer(pages[0], "z¹₁", "-1.94")
        pages[1].locator(".question button").first.click()
        submit_answer(pages[1], "z¹₂", "-0.62")
        for page in pages:
            page.reload()
            assert get_input(page, "z¹₁").input_value() == "-1.94"
            assert get_input(page, "z¹₂").input_value() == "-0.62"


def test_progress_is_unchanged_by_navigation_keys(open_practice_page):
    page = open_practice_page()
    rng = random.Random(0)
    answers = {"z¹₁": "-1,94", "a¹₁": "0.3", "z¹₂": "-0.32", "C": "1/3", "δ²₁": "x"}
    for key, text in answers.items():
        assert submit_answer(page, key, text)
    expected = page.evaluate(READ_ANSWERS)
    for key in answers:
        get_input(page, key).focus()
        for key_name in rng.choices(NAVIGATION_KEYS, k=20):
            page.keyboard.press(key_name)
            assert page.evaluate(READ_ANSWERS) == expected, (key, key_name)
    page.reload()
    assert page.evaluate(READ_ANSWERS) == expected


def test_progress_stays_in_memory_without_storage(open_in_sandbox, run_cli):
    run_cli("exercise", *BIAS_SHEET.split())
    frame = open_in_sandbox(read_output("practice.html"), "allow-scripts")
    assert "cannot keep your entries" in frame.inner_text("main")
    submit_answer(frame, "z¹₁", "-1.94")
    frame.click("#clear")
    assert frame.evaluate(READ_ANSWERS)[0] == ["", ""]
    frame.click("#undo-clear")
    assert frame.evaluate(READ_ANSWERS)[0] == ["-1.94", "correct"]


@pytest.fixture
def practice_driver(driver, run_cli, tmp_path):
    """Each browser in turn, on a practice page with two answers and one open hint."""
    run_cli("exercise", *BIAS_SHEET.split())
    driver.open(tmp_path / "out/practice.html")
    driver.evaluate("() => localStorage.clear()")
    driver.reload()
    driver.enter_text(f"{get_selector('z¹₁')} input", "-1,94")
    driver.enter_text(f"{get_selector('z¹₂')} input", "-0.32")
    driver.click(f"{get_selector('a¹₁')} button")
    return driver


def read_answers(driver):
    return [text for text, _ in driver.evaluate(READ_ANSWERS) if text]


def test_clear_can_be_undone_after_a_double_tap_and_a_reload(practice_driver):
    driver = practice_driver
    assert driver.get_property("#undo-clear", "ariaDisabled") == "true"
    driver.click("#clear")
    driver.click("#clear")
    driver.reload()
    assert read_answers(driver) == []
    assert driver.evaluate(COUNT_OPEN_HINTS) == 0
    driver.click("#undo-clear")
    driver.reload()
    assert read_answers(driver) == ["-1,94", "-0.32"]
    assert "Right" in driver.get_text(f"{get_selector('z¹₁')} .feedback")
    assert "bias or threshold" in driver.get_text(f"{get_selector('z¹₂')} .feedback")
    assert "1 × The bias or threshold" in driver.get_text("#summary")
    assert driver.evaluate(COUNT_OPEN_HINTS) == 1


def test_clear_can_be_undone_twice_after_further_answers(practice_driver):
    driver = practice_driver
    driver.click("#clear")
    driver.enter_text(f"{get_selector('C')} input", "7")
    driver.click("#clear")
    assert read_answers(driver) == []
    driver.click("#undo-clear")
    assert read_answers(driver) == ["7"]
    driver.click("#undo-clear")
    assert read_answers(driver) == ["-1,94", "-0.32", "7"]


# Layout


@pytest.mark.parametrize("name", ["softmax", "batch"])
def test_enter_follows_the_calculation_and_keeps_feedback_in_view(open_practice_page, name):
    page = open_practice_page(f"--problem {get_problem_path(name)}", size=(1280, 800))
    terms = {
        question["key"]: question["term"] for question in read_sheet(page)["questions"]
    }
    unanswered_keys = set(terms)
    page.locator(".question input").first.focus()
    while unanswered_keys:
        key = page.evaluate("document.activeElement.parentElement.dataset.question")
        page.keyboard.type("7\n")
        text, top, bottom = page.evaluate(READ_FEEDBACK_BOX, get_selector(key))
        assert text, key
        assert 0 <= top < bottom <= 800, key
        operands = map(json.loads, re.findall('".*?"', json.dumps(terms[key])))
        assert unanswered_keys.isdisjoint(operands), key
        unanswered_keys.remove(key)


def test_feedback_causes_no_layout_shift(open_practice_page):
    page = open_practice_page(size=PHONE_SIZE)
    get_input(page, "z¹₁").fill("-0.44")
    question = page.locator(get_selector("a¹₁"))
    question.locator("button").click(delay=50)  # the feedback appears during the click
    assert question.locator(".formula:visible").count() == 1


@pytest.mark.parametrize(
    "name", ["practice.html", "sheet.html", "solution.html", "steps.html"]
)
def test_phone_layout_fits_the_width_and_has_large_buttons(open_practice_page, name):
    options = f"--problem {get_problem_path('softmax')} --lang de"
    page = open_practice_page(options, name, size=PHONE_SIZE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE_SIZE[0]
    buttons = page.locator("button:not(table *):visible").all()
    assert all(button.bounding_box()["height"] >= 36 for button in buttons)


def test_phone_layout_keeps_the_step_heading_in_view(open_practice_page):
    page = open_practice_page(
        f"--problem {get_problem_path('online-momentum')}", size=PHONE_SIZE
    )
    for group in page.locator(".question-group").all():
        heading = group.locator(".group-heading")
        for field in group.locator("input").all()[::5]:
            field.focus()
            box = heading.bounding_box()
            assert 0 <= box["y"] < box["y"] + box["height"] <= field.bounding_box()["y"]


@pytest.mark.parametrize("size", [PHONE_SIZE, (700, 800), (1280, 720)])
def test_labels_with_long_names_are_whole(open_practice_page, size):
    expression = (
        "'output = weight1*input_value + weight2^2' weight1=1 weight2=2 input_value=3"
    )
    page = open_practice_page(f"{expression} --steps 2", size=size)
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    is_whole = """(labels) => labels.map((label) => {
      const formula = label.querySelector("math").getBoundingClientRect();
      return formula.right <= label.getBoundingClientRect().right + 1
        && label.scrollWidth <= label.clientWidth + 1;
    })"""
    assert set(page.locator(".question label").evaluate_all(is_whole)) == {True}
