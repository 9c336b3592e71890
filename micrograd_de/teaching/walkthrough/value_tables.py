"""The tables that a page fills step by step: z and a, δ, or an expression's nodes."""

from collections.abc import Mapping
from itertools import chain

from ..messages import walkthrough as messages
from ..rendering.document import Cell, Table
from ..rendering.typesetting import make_number_token, typeset_cell, typeset_term
from ..symbolic.expression_equations import ExpressionEquations, ExpressionNode
from ..symbolic.network_equations import NetworkEquations
from ..symbolic.terms import Role, Symbol


def build_forward_table(network: NetworkEquations) -> Table:
    """Return a row of every z and a row of every a, each below a row of their names."""
    rows: list[list[Cell]] = []
    for symbols_by_layer in network.z, network.a:
        symbols = list(chain(*symbols_by_layer))
        rows.append([(), *map(typeset_term, symbols)])
        rows.append([(), *map(typeset_cell, symbols)])
    return Table(rows, header_rows=(0, 2))


def build_delta_table(
    network: NetworkEquations, step_indices: Mapping[Symbol, int]
) -> Table:
    """Return the dynamic-programming table: a row of the stored δ after each layer.

    `step_indices` has the index of the step that computes each δ.
    """
    deltas = list(chain(*reversed(network.delta)))
    rows: list[list[Cell]] = [[messages.DELTA_TABLE_CORNER, *map(typeset_term, deltas)]]
    first_steps = [0]
    stored_count = 0
    for l in reversed(network.layers):
        stored_count += len(network.delta[l])
        layer_number = make_number_token(str(l + 1), network.colors[l])
        stored_cells = map(typeset_cell, deltas[:stored_count])
        empty_cells = [() for _ in deltas[stored_count:]]
        rows.append([(layer_number,), *stored_cells, *empty_cells])
        first_steps.append(step_indices[network.delta[l][0]])
    return Table(rows, first_steps=first_steps)


def build_node_table(expression: ExpressionEquations) -> Table:
    """Return a column for each node: its value, adjoint and pending contributions."""
    columns: list[list[Cell]] = [
        [(), messages.DATA_ROW, messages.GRAD_ROW, messages.PENDING_COUNT_ROW]
    ]
    for node in expression.nodes:
        symbols = [node.symbol, node.get_adjoint(), get_pending_count(node)]
        columns.append([typeset_term(node.symbol), *map(typeset_cell, symbols)])
    return Table([list(row) for row in zip(*columns)])


def get_pending_count(node: ExpressionNode) -> Symbol:
    """Return the symbol that counts the contributions which the node's adjoint lacks."""
    return Symbol(node.symbol.name, role=Role.PENDING_COUNT)
