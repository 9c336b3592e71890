"""The progress bar of `train`."""

import sys
from collections.abc import Iterable, Iterator
from importlib.util import find_spec

from ..common.optional_imports import import_optional

AUTOMATIC_DELAY_SECONDS = 1


class ProgressBar:
    """Counts steps with tqdm.

    With `enabled=None`, a bar appears once a run has taken a second, provided that the
    output is a terminal or a notebook and that tqdm is installed.
    """

    def __init__(self, step_count: int, enabled: bool | None) -> None:
        self.bar = None
        delay = 0 if enabled else AUTOMATIC_DELAY_SECONDS
        if enabled is None:
            enabled = _is_interactive() and find_spec("tqdm") is not None
        if enabled:
            tqdm = import_optional("tqdm", "tqdm", "a progress bar").tqdm
            self.bar = tqdm(total=step_count, desc="training", unit="step", delay=delay)

    def track_batches[Batch](self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """Yield `batches`, and count each one once it has been processed."""
        for batch in batches:
            yield batch
            if self.bar is not None:
                self.bar.update()

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()


def _is_interactive() -> bool:
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
