"""The options of `draw_dot` and `animate_backward`. Importing them loads no Graphviz."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

MAX_NODES = 80
MAX_PRECISION = 17  # a float has no more significant digits
STYLE_NAMES = ("box", "circuit")
RANK_DIRECTIONS = ("LR", "TB", "RL", "BT")


@dataclass(frozen=True)
class DrawOptions:
    """Validated options. `draw_dot` documents each field."""

    max_nodes: int
    summarize: bool | None
    style: str
    rankdir: str
    precision: int | None
    format: str

    def __post_init__(self) -> None:
        if not _is_integer(self.max_nodes) or self.max_nodes < 1:
            raise ValueError(f"max_nodes must be an integer >= 1, got {self.max_nodes!r}")
        if not isinstance(self.summarize, bool | None):
            raise ValueError(
                f"summarize must be True, False or None, got {self.summarize!r}"
            )
        _validate_choice("style", self.style, STYLE_NAMES)
        _validate_choice("rankdir", self.rankdir, RANK_DIRECTIONS)
        if self.precision is not None:
            _validate_precision(self.precision)

    @property
    def is_horizontal(self) -> bool:
        """Whether the edges run across the page."""
        return self.rankdir in ("LR", "RL")


def _is_integer(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def _validate_choice(parameter: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise ValueError(f"{parameter} must be one of {', '.join(choices)}, got {value!r}")


def _validate_precision(precision: int) -> None:
    if not _is_integer(precision) or not 0 <= precision <= MAX_PRECISION:
        raise ValueError(
            f"precision must be None or an integer from 0 to {MAX_PRECISION}, "
            f"got {precision!r}"
        )
