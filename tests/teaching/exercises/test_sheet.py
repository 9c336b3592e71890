import re

from helpers.exercises import read_all_outputs


def find_sheet_labels():
    return set(re.findall(r"Variant 7 · \w+", "".join(read_all_outputs().values())))


def test_sheet_id_equals_that_of_the_released_sheet(run_cli):
    run_cli("exercise", "--seed", "7")
    assert find_sheet_labels() == {"Variant 7 · 2D11"}


def test_sheet_id_differs_between_problems(run_cli):
    labels = set()
    for options in [], ["--bias"], ["--activation", "tanh"], ["--lr", "1"]:
        run_cli("exercise", "--seed", "7", "--force", *options)
        (label,) = find_sheet_labels()
        labels.add(label)
    assert len(labels) == 4
