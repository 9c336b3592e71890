"""A computation graph as equations: each operation, local derivative and `+=`."""

import re
from dataclasses import dataclass, field

import numpy as np

from ...common.colors import GRADIENT_COLOR, LOCAL_DERIVATIVE_COLOR
from ...common.graph import Node, collect_nodes, get_label, is_node
from ...common.operations import is_stale
from ...common.symbols import escape_control_characters
from ...engine import Value
from ..problems.definitions import FunctionProblem
from .evaluation import evaluate_term, is_evaluable
from .node_formulas import NodeFormulas, build_node_formulas
from .node_names import assign_node_names, number_duplicates
from .operators import CustomOperator, Operator
from .parameters import Parameter
from .terms import ONE, ZERO, Equation, Role, Symbol, Term, make_operation, sum_terms
from .training_step import TrainingStep

MAX_NODES = 60
UNKNOWN_DERIVATIVE = make_operation(CustomOperator("slope", is_derivative=True))
# Within these, a built-in rule is taken to explain the derivative that a node recorded.
RULE_RELATIVE_TOLERANCE = 1e-9
RULE_ABSOLUTE_TOLERANCE = 1e-15
_NEEDS_PARENTHESES = re.compile(r"[-+*/^ −·×]")  # in a formula, as the label a+b does


@dataclass(eq=False)
class ExpressionNode:
    """A node of the graph, with its symbol and its equations."""

    value: Value  # in a copy of the graph, so that the user's gradients do not change
    parents: list[ExpressionNode]
    symbol: Symbol
    has_user_label: bool
    # The node's own equation, then one for each local derivative. A leaf has none.
    equations: list[Equation] = field(default_factory=list)
    nondifferentiable_point: Term | None = None  # 0 where the derivative does not exist
    use_count: int = 0

    def get_adjoint(self, contribution_count: int | None = None) -> Symbol:
        """Return the symbol of `grad` after so many contributions, by default all."""
        is_partial = contribution_count not in (None, self.use_count)
        return Symbol(
            f"{self.symbol.name}.grad",
            GRADIENT_COLOR,
            is_label=True,
            role=Role.ADJOINT,
            index=contribution_count if is_partial else None,
        )


@dataclass(frozen=True)
class Contribution:
    """One `parent.grad += local_derivative * node.grad` of the backward pass."""

    node: ExpressionNode
    parent: ExpressionNode
    local_derivative: Symbol
    ordinal: int  # among the contributions to `parent`, from 1

    @property
    def product(self) -> Term:
        """The term that is added. A local derivative of 0 propagates nothing."""
        adjoint = self.node.get_adjoint()
        return make_operation(Operator.MULTIPLY_NO_NAN, self.local_derivative, adjoint)

    @property
    def equation(self) -> Equation:
        """The parent's adjoint after this contribution."""
        previous = self.parent.get_adjoint(self.ordinal - 1) if self.ordinal > 1 else ZERO
        return Equation(self.parent.get_adjoint(self.ordinal), previous + self.product)


class ExpressionEquations:
    """The equations of a function problem. Gradient descent updates all its inputs.

    A typed expression is calculated as by hand. A graph of Values from Python is shown as
    the engine computed it.
    """

    def __init__(self, problem: FunctionProblem) -> None:
        self._is_typed = bool(problem.text)
        self._recorded_values: dict[str, float] = {}  # what the graph's nodes contain
        self.nodes = self._copy_graph(problem.f)
        self.output = self.nodes[-1]
        self.output.value.backward()  # for the diagram of the copy
        self.leaves = [node for node in self.nodes if not node.parents]
        self.inputs = _find_inputs(self.leaves, list(problem.at))
        self.contributions = _collect_contributions(self.nodes)
        self.forward_equations = [*node.equations for node in self.nodes]

        # A custom operation has numbers but no formula, so its results count as inputs.
        custom_results = [
            equation.result
            for equation in self.forward_equations
            if not is_evaluable(equation.term)
        ]
        self.has_custom_operation = bool(custom_results)
        if self.has_custom_operation and problem.steps > 1:
            raise ValueError(
                "steps must be 0 or 1 for a graph with a custom operation, which has no "
                f"formula to evaluate again, got {problem.steps!r}"
            )
        self.training_step = self._build_training_step(problem, custom_results)

    def get_derivative_symbol(self, node: ExpressionNode) -> Symbol:
        """Return the symbol ∂f/∂x for `node`."""
        return Symbol(f"∂{self.output.symbol.name}/∂{node.symbol.name}", is_label=True)

    def build_adjoint_equation(self, node: ExpressionNode) -> Equation:
        """Return the adjoint of `node` as one sum of all its contributions."""
        products = [
            contribution.product
            for contribution in self.contributions
            if contribution.parent is node
        ]
        return Equation(node.get_adjoint(), sum_terms(products))

    def _copy_graph(self, output: Node) -> list[ExpressionNode]:
        originals = collect_nodes(
            output, MAX_NODES, "For a network, use explain(model, x, y)"
        )
        nodes: dict[Node, ExpressionNode] = {}
        for original, name in zip(originals, assign_node_names(originals)):
            _validate_local_grads(original, name)
            parents = [nodes[parent] for parent in original.parents]
            parent_values = [parent.value for parent in parents]
            value = Value(
                original.data, parent_values, original.local_grads, original.op, name
            )
            symbol_name = f"({name})" if _NEEDS_PARENTHESES.search(name) else name
            symbol = Symbol(symbol_name, is_label=True)
            node = ExpressionNode(
                value, parents, symbol, has_user_label=bool(get_label(original))
            )
            nodes[original] = node
            self._recorded_values[symbol.key] = value.data
            if parents:
                self._add_node_equations(node)
        return list(nodes.values())

    def _add_node_equations(self, node: ExpressionNode) -> None:
        operands = [parent.symbol for parent in node.parents]
        operand_names = [operand.name for operand in operands]
        if is_stale(node.value):  # as after a training step: new weights, old results
            raise ValueError(
                f"one of {', '.join(operand_names)} has changed since {node.symbol.name} "
                "was computed; run the forward pass again"
            )
        formulas = build_node_formulas(node.value.op, node.symbol, operands)
        if formulas is None:
            operator = CustomOperator(escape_control_characters(node.value.op) or "op")
            term: Term = make_operation(operator, *operands)
        else:
            if not self._is_typed:
                formulas = formulas.with_float_arithmetic()
            term = formulas.value
            node.nondifferentiable_point = formulas.nondifferentiable_point
        node.equations.append(Equation(node.symbol, term))

        for index, operand_name in enumerate(number_duplicates(operand_names)):
            symbol = Symbol(
                f"∂{node.symbol.name}/∂{operand_name}",
                LOCAL_DERIVATIVE_COLOR,
                is_label=True,
                role=Role.LOCAL_DERIVATIVE,
            )
            self._recorded_values[symbol.key] = float(node.value.local_grads[index])
            node.equations.append(self._build_derivative_equation(symbol, formulas, index))

    def _build_derivative_equation(
        self, symbol: Symbol, formulas: NodeFormulas | None, index: int
    ) -> Equation:
        """Use the built-in rule if there is one, and if it gives the recorded number."""
        if formulas is not None:
            stable_forms = formulas.stable_derivatives
            stable_form = stable_forms[index] if stable_forms else None
            equation = Equation(symbol, formulas.derivatives[index], stable_form)
            if self._matches_recorded_value(equation):
                return equation
        return Equation(symbol, UNKNOWN_DERIVATIVE)

    def _matches_recorded_value(self, equation: Equation) -> bool:
        """A user's operation can have a built-in name and yet another derivative."""
        is_close = np.isclose(
            evaluate_term(equation.evaluated_term, self._recorded_values),
            self._recorded_values[equation.result.key],
            rtol=RULE_RELATIVE_TOLERANCE,
            atol=RULE_ABSOLUTE_TOLERANCE,
            equal_nan=True,
        )
        return bool(is_close)

    def _build_training_step(
        self, problem: FunctionProblem, custom_results: list[Symbol]
    ) -> TrainingStep:
        leaf_symbols = [leaf.symbol for leaf in self.leaves]
        input_keys = [symbol.key for symbol in leaf_symbols + custom_results]
        seed = Equation(self.output.get_adjoint(), ONE)
        backward_equations = [contribution.equation for contribution in self.contributions]
        return TrainingStep(
            problem,
            equations=[*self.forward_equations, seed, *backward_equations],
            input_values={key: self._recorded_values[key] for key in input_keys},
            editable_symbols=[node.symbol for node in self.inputs],
            parameters=[
                Parameter(node.symbol, node.get_adjoint(), node.get_adjoint())
                for node in self.inputs
            ],
            cost=self.output.symbol,
            constants=leaf_symbols,
        )


def _validate_local_grads(node: Node, name: str) -> None:
    """Another engine's nodes have not been checked by our constructor."""
    if len(node.local_grads) != len(node.parents):
        raise ValueError(
            f"local_grads of {name} must have one entry for each of its "
            f"{len(node.parents)} parent(s), got {len(node.local_grads)}"
        )
    for local_grad in node.local_grads:
        if is_node(local_grad):
            raise TypeError(
                f"local_grads of {name} must be numbers, got {local_grad!r}; use its .data"
            )


def _find_inputs(
    leaves: list[ExpressionNode], typed_names: list[str]
) -> list[ExpressionNode]:
    """Return the leaves that are no constants, in the order in which they were typed."""
    inputs = [leaf for leaf in leaves if leaf.value.op != "const"] or leaves
    if typed_names:
        inputs.sort(key=lambda node: typed_names.index(node.value.label))
    elif len(inputs) == 2:  # so that x is a plot's horizontal axis, and y its vertical one
        inputs.sort(key=lambda node: node.value.label)
    return inputs


def _collect_contributions(nodes: list[ExpressionNode]) -> list[Contribution]:
    """Return the edges in the order of the backward pass, and set each `use_count`."""
    contributions = []
    for node in reversed(nodes):
        for parent, equation in zip(node.parents, node.equations[1:]):
            parent.use_count += 1
            contributions.append(
                Contribution(node, parent, equation.result, ordinal=parent.use_count)
            )
    return contributions
