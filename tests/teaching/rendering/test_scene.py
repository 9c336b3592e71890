from micrograd_de.common.localization import LocalizedText
from micrograd_de.teaching.rendering.scene import (
    FONT_SIZE,
    LINE_HEIGHT,
    Box,
    BoxRow,
    Scene,
    estimate_text_width,
    make_polyline,
)


def test_box_entry_and_exit_are_the_middles_of_its_sides():
    box = Box(10, 20, width=30, height=40)
    assert box.entry == (10, 40)
    assert box.exit == (40, 40)


def test_add_box_centers_its_rows():
    scene = Scene(200, 200)
    scene.add_box(Box(0, 0, 80, 100), [BoxRow("z", "1", key="z₁"), BoxRow("a")])
    first, second = scene.texts
    assert (first.y, second.y) == (50 - LINE_HEIGHT, 50)
    assert first.x + first.width / 2 == 40
    assert (first.name, first.value, first.key) == ("z", "1", "z₁")


def test_make_polyline_skips_segments_of_zero_length():
    start = (0, 0)
    end = (5, 1)
    assert make_polyline(start, end, end) == [start, start, end, end]


def test_estimate_text_width_uses_the_wider_language():
    assert estimate_text_width(LocalizedText("cost", "Kosten")) == estimate_text_width(
        "Kosten"
    )


def test_estimate_text_width_orders_characters_by_width():
    narrow, regular, uppercase, wide = map(estimate_text_width, "₁xX日")
    assert narrow < regular < uppercase < wide == FONT_SIZE
