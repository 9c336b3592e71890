"""A network problem's samples as a table."""

from ..messages import walkthrough as messages
from ..rendering.document import Cell, Table, TableStyle
from ..rendering.typesetting import typeset_term
from ..symbolic.network_equations import NetworkEquations
from ..symbolic.terms import Constant


def build_samples_table(
    network: NetworkEquations,
    style: TableStyle = TableStyle.NUMBERS,
    max_rows: int | None = None,
) -> Table:
    """Return a row with the inputs and targets of each of the first `max_rows` samples."""
    rows: list[list[Cell]] = [[(), *map(typeset_term, network.x + network.y)]]
    samples = zip(network.problem.X[:max_rows], network.problem.Y)
    for number, (x, y) in enumerate(samples, start=1):
        cells = [typeset_term(Constant(float(value))) for value in (*x, *y)]
        rows.append([messages.SAMPLE.format(k=number), *cells])
    return Table(rows, style=style)
