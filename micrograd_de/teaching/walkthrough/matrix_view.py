"""A network's equations a layer at a time, over matrices whose rows are target neurons."""

from collections.abc import Callable
from typing import NamedTuple

from ...common.symbols import format_symbol
from ..rendering.math_nodes import Line, MathNode, Token
from ..rendering.typesetting import make_equals_sign, typeset_term
from ..symbolic.network_equations import NetworkEquations, SymbolsByLayer
from ..symbolic.operators import Operator
from ..symbolic.parameters import LEARNING_RATE, MOMENTUM, Parameter
from ..symbolic.terms import (
    Matrix,
    Operation,
    Relation,
    Symbol,
    Term,
    make_operation,
    walk_term,
)


class MatrixEquation(NamedTuple):
    """The definition of the matrix `result` by `term`."""

    result: Matrix
    term: Term
    relation: Relation = Relation.EQUALS

    def find_matrices(self) -> list[Matrix]:
        """Return the result, and every matrix on the right side."""
        operands = [term for term in walk_term(self.term) if isinstance(term, Matrix)]
        return [self.result, *operands]


def typeset_matrix_equation(equation: MatrixEquation, numbers: bool) -> Line:
    """Typeset `equation` with the matrices' names, or with `numbers` with their entries."""
    sign: MathNode = Token(equation.relation)
    if numbers and equation.relation == Relation.EQUALS:
        entries = [*row for matrix in equation.find_matrices() for row in matrix.rows]
        sign = make_equals_sign(*entries)
    left_side = typeset_term(equation.result, numbers)
    right_side = typeset_term(equation.term, numbers)
    return (*left_side, sign, *right_side)


class MatrixEquations:
    """The vectors and matrices of each layer, and builders for their equations."""

    def __init__(self, network: NetworkEquations) -> None:
        self.network = network
        self.x = _make_column_vector("x", network.x)
        self.y = _make_column_vector("y", network.y)
        self.z = self._make_layer_vectors("z{layer}", network.z)
        self.a = self._make_layer_vectors("a{layer}", network.a)
        self.activation_derivative = self._make_layer_vectors(
            "{activation}′(z{layer})", network.activation_derivative
        )
        self.delta = self._make_layer_vectors("δ{layer}", network.delta)
        self.b = self._make_layer_vectors("{bias}{layer}", network.b)
        self.grad_b = self._make_layer_vectors("∂C/∂{bias}{layer}", network.grad_b)
        self.W = [
            Matrix(self._format_name("W{layer}", l), network.w[l]) for l in network.layers
        ]
        self.grad_W = [
            Matrix(f"∂C/∂{self.W[l].name}", network.grad_w[l]) for l in network.layers
        ]

    def _make_layer_vectors(self, template: str, symbols: SymbolsByLayer) -> list[Matrix]:
        return [
            _make_column_vector(self._format_name(template, l), symbols[l])
            for l in self.network.layers
        ]

    def _format_name(self, template: str, l: int) -> str:
        network = self.network
        return template.format(
            layer=network.format_indices(l)
            if network.is_chain
            else format_symbol("", l + 1),
            activation=network.activations[l].display_name,
            bias=network.bias_letter,
        )

    def get_layer_input(self, l: int) -> Matrix:
        """Return the vector that layer `l` reads: x, or the previous layer's a."""
        return self.a[l - 1] if l else self.x

    def build_z_equation(self, l: int) -> MatrixEquation:
        """Return z = W a + b, or z = W a − Θ."""
        z: Term = self.W[l] @ self.get_layer_input(l)
        if self.network.b[l]:
            z = z - self.b[l] if self.network.problem.threshold else z + self.b[l]
        return MatrixEquation(self.z[l], z)

    def build_activation_equation(self, l: int) -> MatrixEquation:
        """Return a = σ(z)."""
        operator = self.network.activations[l].operator
        return MatrixEquation(self.a[l], make_operation(operator, self.z[l]))

    def build_cost_equations(self) -> list[MatrixEquation]:
        """Return the equation of C, or none if the loss has no vector notation."""
        build_cost = self.network.loss.build_vector_cost
        if build_cost is None:
            return []
        cost = _make_column_vector("C", [self.network.cost])
        return [MatrixEquation(cost, build_cost(self.a[-1], self.y))]

    def build_delta_equation(self, l: int) -> MatrixEquation:
        """Return δ = (Wᵀ δ) ⊙ σ′(z), or for the output layer δ = ∂C/∂a ⊙ σ′(z)."""
        network = self.network
        upstream_gradient: Term
        if l < network.last_layer:
            upstream_gradient = _transpose(self.W[l + 1]) @ self.delta[l + 1]
        elif network.has_fused_output_activation:
            return MatrixEquation(
                self.delta[l], network.apply_delta_sign(self.a[l] - self.y)
            )
        else:
            upstream_gradient = network.apply_delta_sign(self._build_grad_a())
        derivative = self.activation_derivative[l]
        delta = make_operation(Operator.HADAMARD, upstream_gradient, derivative)
        return MatrixEquation(self.delta[l], delta)

    def _build_grad_a(self) -> Term:
        build_grad_a = self.network.loss.build_grad_a
        if build_grad_a is None:  # a custom loss has only the numbers
            return _make_column_vector("∂C/∂a", self.network.grad_a)
        return _use_hadamard_products(build_grad_a(self.a[-1], self.y))

    def build_gradient_equations(self, l: int) -> list[MatrixEquation]:
        """Return ∂C/∂W = δ aᵀ, and ∂C/∂b = δ if the layer has biases."""
        network = self.network
        grad_W = self.delta[l] @ _transpose(self.get_layer_input(l))
        equations = [MatrixEquation(self.grad_W[l], network.apply_delta_sign(grad_W))]
        if network.b[l]:
            grad_b = -self.delta[l] if network.problem.threshold else self.delta[l]
            equations.append(
                MatrixEquation(self.grad_b[l], network.apply_delta_sign(grad_b))
            )
        return equations

    def build_updates(self) -> list[list[MatrixEquation]]:
        """Return the equations of each trainable W and b: with momentum, v's come first."""
        parameters_by_symbol = {
            parameter.value: parameter for parameter in self.network.trainable_parameters
        }
        updates = []
        for matrix in [*pair for pair in zip(self.W, self.b)]:
            if matrix.rows and matrix.rows[0][0] in parameters_by_symbol:
                rows = [
                    [parameters_by_symbol[symbol] for symbol in row] for row in matrix.rows
                ]
                updates.append(self._build_matrix_update(matrix, rows))
        return updates

    def _build_matrix_update(
        self, matrix: Matrix, parameters: list[list[Parameter]]
    ) -> list[MatrixEquation]:
        def gather_matrix(name: str, get_symbol: Callable[[Parameter], Symbol]) -> Matrix:
            return Matrix(name, [list(map(get_symbol, row)) for row in parameters])

        equations = []
        gradient_name = f"∂{self.network.batch_cost.name}/∂{matrix.name}"
        direction = gather_matrix(gradient_name, lambda parameter: parameter.batch_gradient)
        if self.network.problem.momentum:
            name = f"v({matrix.name})"
            velocity = gather_matrix(name, lambda parameter: parameter.velocity)
            term = MOMENTUM * velocity + direction
            direction = gather_matrix(name, lambda parameter: parameter.updated_velocity)
            equations.append(MatrixEquation(direction, term, Relation.ASSIGN))
        updated = gather_matrix(matrix.name, lambda parameter: parameter.updated_value)
        term = matrix - LEARNING_RATE * direction
        return [*equations, MatrixEquation(updated, term, Relation.ASSIGN)]


def _use_hadamard_products(term: Term) -> Term:
    """Rewrite a formula for scalars with ⊙ wherever it multiplies two vectors."""
    if not isinstance(term, Operation):
        return term
    operator = term.operator
    if operator is Operator.MULTIPLY and isinstance(term.operands[0], Matrix):
        operator = Operator.HADAMARD
    return make_operation(operator, *map(_use_hadamard_products, term.operands))


def _transpose(matrix: Matrix) -> Term:
    return make_operation(Operator.TRANSPOSE, matrix)


def _make_column_vector(name: str, symbols: list[Symbol]) -> Matrix:
    return Matrix(name, [[symbol] for symbol in symbols])
