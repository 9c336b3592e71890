import pytest

from micrograd_de.common.localization import LocalizedText
from micrograd_de.teaching.rendering.document import (
    Table,
    TableStyle,
    make_numbered_heading,
)


@pytest.mark.parametrize(
    ("column_count", "expected_widths"), [(1, [1]), (4, [4]), (5, [3, 2]), (9, [3, 3, 3])]
)
def test_table_split_balances_widths_and_repeats_the_first_column(
    column_count, expected_widths
):
    cells = list(range(column_count))
    rows = [table.rows[0] for table in Table([["name", *cells]]).split(max_columns=4)]
    assert [len(row) - 1 for row in rows] == expected_widths
    assert {row[0] for row in rows} == {"name"}
    assert [*row[1:] for row in rows] == cells


def test_table_split_keeps_an_aligned_table_whole():
    table = Table([list(range(20))], style=TableStyle.ALIGNED)
    assert table.split(max_columns=4) == [table]


def test_make_numbered_heading_numbers_both_languages():
    heading = make_numbered_heading(2, LocalizedText("Cost", "Kosten"))
    assert heading.text == LocalizedText("2. Cost", "2. Kosten")
