"""The symbols and equations of backpropagation in one network.

`l` is a layer, `j` a neuron in it, and `i` one of that neuron's inputs. They count
from 0, while the indices in a symbol's name count from 1.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from ...common.colors import LAYER_COLORS
from ...common.symbols import format_symbol
from ..problems.definitions import NetworkProblem
from .activations import SOFTMAX, build_negative_log_softmax, resolve_symbolic_activation
from .losses import resolve_symbolic_loss
from .operators import Numeric, Operator
from .parameters import Parameter
from .simplification import negate_term
from .terms import ELLIPSIS, Equation, Role, Symbol, Term, make_operation, sum_terms

type SymbolsByLayer = list[list[Symbol]]

# All samples are evaluated at once, and a mask selects those of the current batch.
SAMPLE_INDEX = Symbol("i", role=Role.BATCHING)
BATCH_START = Symbol("k", role=Role.BATCHING)
BATCH_MASK = Symbol("m", role=Role.BATCHING)
BATCH_SIZE = Symbol("n", role=Role.BATCHING)

MAX_UNABRIDGED_SUMMANDS = 4  # a longer sum over the batch ends in an ellipsis
ABRIDGED_SUMMAND_COUNT = 3
MAX_SINGLE_DIGIT = 9  # in a wider layer, a comma separates the indices


class NetworkEquations:
    """The symbols of a network problem, and builders for the equations between them.

    With `sample`, the symbols of the forward and backward pass belong to that sample
    alone, so that a sheet can list the passes of several samples side by side.
    """

    def __init__(self, problem: NetworkProblem, sample: int | None = None) -> None:
        self.problem = problem
        self.sizes = problem.weights.sizes
        self.layers = range(len(self.sizes) - 1)
        self.last_layer = self.layers[-1]
        self.is_chain = max(self.sizes) == 1
        self.colors = [LAYER_COLORS[self.last_layer - l] for l in self.layers]

        self.has_multiple_samples = len(problem.X) > 1
        self.batch_size = len(problem.get_batch_indices(step=0))
        self.uses_minibatches = self.batch_size < len(problem.X)
        self._sample_number = None
        if sample is not None and self.has_multiple_samples:
            self._sample_number = sample + 1

        self.activations = list(map(resolve_symbolic_activation, problem.activations))
        self.loss = resolve_symbolic_loss(problem.loss, output_count=self.sizes[-1])
        # With a cross-entropy, the output activation's derivative cancels in δ.
        self.has_fused_output_activation = problem.fused_output_activation is not None
        self.bias_letter = "Θ" if problem.threshold else "b"

        self._create_sample_symbols()
        self._create_cost_symbols()
        self._create_parameter_symbols()

    # Symbols

    def _create_sample_symbols(self) -> None:
        self.x = self._create_vector("x", self.sizes[0])
        self.y = self._create_vector("y", self.problem.Y.shape[1])
        self.z = [self._create_layer("z{}", l) for l in self.layers]
        self.a = [self._create_layer("a{}", l) for l in self.layers]
        self.activation_derivative = [
            self._create_layer(self.activations[l].display_name + "′(z{})", l)
            for l in self.layers
        ]
        self.delta = [self._create_layer("δ{}", l, self.colors[l]) for l in self.layers]
        self.grad_a = self._create_layer("∂C/∂a{}", self.last_layer)

    def _create_vector(self, letter: str, length: int) -> list[Symbol]:
        names = [letter]
        if length > 1:
            names = [format_symbol(letter, None, i + 1) for i in range(length)]
        return [Symbol(name, index=self._sample_number) for name in names]

    def _create_layer(self, template: str, l: int, color: str = "") -> list[Symbol]:
        neurons = range(self.sizes[l + 1])
        names = [template.format(self.format_indices(l, j)) for j in neurons]
        return [Symbol(name, color, index=self._sample_number) for name in names]

    def _create_cost_symbols(self) -> None:
        self.cost = Symbol("C")
        if self._sample_number is not None:
            self.cost = Symbol(format_symbol("C", None, self._sample_number))
        self.batch_cost = Symbol("E") if self.batch_size > 1 else self.cost
        if self.uses_minibatches:
            self.batch_cost = replace(self.batch_cost, role=Role.MINIBATCH)

    def _create_parameter_symbols(self) -> None:
        """`parameters` has the order of `model.parameters()`."""
        self.w: list[list[list[Symbol]]] = [[] for _ in self.layers]
        self.grad_w: list[list[list[Symbol]]] = [[] for _ in self.layers]
        self.b: SymbolsByLayer = [[] for _ in self.layers]  # empty for a layer without
        self.grad_b: SymbolsByLayer = [[] for _ in self.layers]
        self.parameters: list[Parameter] = []
        self.trainable_parameters: list[Parameter] = []
        for l, j in self.iterate_neurons():
            weights = [
                self._create_parameter("w" + self.format_indices(l, i, j), l)
                for i in range(self.sizes[l])
            ]
            self.w[l].append([weight.value for weight in weights])
            self.grad_w[l].append([weight.gradient for weight in weights])
            self.parameters += weights
            self.trainable_parameters += weights
            if self.problem.get_biases(l):
                name = self.bias_letter + self.format_indices(l, j)
                bias = self._create_parameter(name, l)
                self.b[l].append(bias.value)
                self.grad_b[l].append(bias.gradient)
                self.parameters.append(bias)
                if not self.problem.fixed_biases:
                    self.trainable_parameters.append(bias)

    def _create_parameter(self, name: str, l: int) -> Parameter:
        gradient, batch_gradient = (
            Symbol(f"∂{cost.name}/∂{name}", self.colors[l], role=cost.role)
            for cost in (self.cost, self.batch_cost)
        )
        return Parameter(Symbol(name), gradient, batch_gradient)

    def format_indices(self, l: int, *indices: int) -> str:
        """Format the layer with a neuron's index, or with a weight's source and target."""
        if self.is_chain:  # the layer alone identifies it
            return format_symbol("", None, l + 1)
        numbers = [index + 1 for index in indices]
        if self.problem.index_order == "target-first":
            numbers.reverse()
        return format_symbol("", l + 1, *numbers, commas=max(self.sizes) > MAX_SINGLE_DIGIT)

    def iterate_neurons(self, backward: bool = False) -> Iterator[tuple[int, int]]:
        """Yield (l, j) for each neuron. `backward` starts at the output layer."""
        for l in reversed(self.layers) if backward else self.layers:
            for j in range(self.sizes[l + 1]):
                yield l, j

    def get_layer_inputs(self, l: int) -> list[Symbol]:
        """Return the symbols that layer `l` reads: x, or the previous layer's a."""
        return self.a[l - 1] if l else self.x

    def get_input_values(self) -> dict[str, Numeric]:
        """Return the samples and parameters by key. Each x and y is an array of samples."""
        problem = self.problem
        values: dict[Symbol, Numeric] = {}
        values.update(zip(self.x, problem.X.T))
        values.update(zip(self.y, problem.Y.T))
        for l, j in self.iterate_neurons():
            values.update(zip(self.w[l][j], problem.weights.W[l][j]))
        for l in self.layers:
            values.update(zip(self.b[l], problem.get_biases(l)))
        return {symbol.key: value for symbol, value in values.items()}

    # The forward pass

    def build_z_equation(self, l: int, j: int) -> Equation:
        """Return z = Σ w·a + b, or z = Σ w·a − Θ."""
        z = sum_terms(w * a for w, a in zip(self.w[l][j], self.get_layer_inputs(l)))
        if self.b[l]:
            z = z - self.b[l][j] if self.problem.threshold else z + self.b[l][j]
        return Equation(self.z[l][j], z)

    def build_activation_equation(self, l: int, j: int) -> Equation:
        """Return a = σ(z), or the softmax a = exp(z) / Σ exp(z)."""
        z = self.z[l][j]
        if self.activations[l] is not SOFTMAX:
            return Equation(self.a[l][j], make_operation(self.activations[l].operator, z))
        exponentials = [make_operation(Operator.EXP, logit) for logit in self.z[l]]
        log_probability = -build_negative_log_softmax(z, [*self.z[l]])
        return Equation(
            self.a[l][j],
            exponentials[j] / sum_terms(exponentials),
            stable_form=make_operation(Operator.EXP, log_probability),
        )

    def build_forward_equations(self) -> list[Equation]:
        """Return the equations of every z and a, in the order of evaluation."""
        equations: list[Equation] = []
        for l in self.layers:
            neurons = range(self.sizes[l + 1])
            z_equations = [self.build_z_equation(l, j) for j in neurons]
            a_equations = [self.build_activation_equation(l, j) for j in neurons]
            if self.activations[l] is SOFTMAX:  # each a needs every z
                equations += z_equations + a_equations
            else:
                equations += [*pair for pair in zip(z_equations, a_equations)]
        return equations

    def build_cost_equation(self) -> Equation:
        """Return the equation of one sample's cost C."""
        stable_form = None
        if self.loss.build_cost_from_logits:
            stable_form = self.loss.build_cost_from_logits(self.z[-1], self.y)
        return Equation(self.cost, self.loss.build_cost(self.a[-1], self.y), stable_form)

    # The backward pass

    def apply_delta_sign(self, term: Term) -> Term:
        """Convert between ∂C/∂z and δ, which is −∂C/∂z under `negative_delta`."""
        return negate_term(term) if self.problem.negative_delta else term

    def build_grad_a(self, j: int) -> Term:
        """Return ∂C/∂a of output `j`: a formula, or only a symbol for a custom loss."""
        if self.loss.build_grad_a:
            return self.loss.build_grad_a(self.a[-1][j], self.y[j])
        return self.grad_a[j]

    def build_activation_derivative(self, l: int, j: int) -> Term:
        """Return σ′(z) of one neuron."""
        activation = self.activations[l]
        if activation.custom_derivative:
            return make_operation(activation.custom_derivative, self.z[l][j])
        return activation.build_derivative(self.a[l][j])

    def build_softmax_derivative(self, k: int, j: int) -> Term:
        """Return ∂aₖ/∂zⱼ of the output layer."""
        a = self.a[-1]
        return a[k] * (1 - a[j]) if k == j else -(a[k] * a[j])

    def find_nondifferentiable_points(self, l: int, j: int) -> list[Term]:
        """Return terms that are 0 where this neuron's δ is only a convention."""
        terms: list[Term] = []
        if self.activations[l].is_nondifferentiable_at_zero:
            terms.append(self.z[l][j])
        if l == self.last_layer and self.loss.build_nondifferentiable_point:
            terms.append(self.loss.build_nondifferentiable_point(self.a[l][j], self.y[j]))
        return terms

    def build_path_terms(self, l: int, j: int) -> list[Term]:
        """Return w·δ for each neuron of the next layer that this hidden neuron feeds."""
        return [row[j] * delta for row, delta in zip(self.w[l + 1], self.delta[l + 1])]

    def build_delta_equations(self, l: int, j: int) -> list[Equation]:
        """Return the equation of σ′(z), unless it cancels, and then that of δ."""
        if l < self.last_layer:
            upstream_gradient = sum_terms(self.build_path_terms(l, j))
        elif self.has_fused_output_activation:
            return [self._build_fused_delta_equation(j)]
        else:
            upstream_gradient = self.apply_delta_sign(self.build_grad_a(j))
        derivative = self.activation_derivative[l][j]
        return [
            Equation(derivative, self.build_activation_derivative(l, j)),
            Equation(self.delta[l][j], upstream_gradient * derivative),
        ]

    def _build_fused_delta_equation(self, j: int) -> Equation:
        """Return δ = a − y, with the chain rule from which it follows."""
        a = self.a[-1][j]
        y = self.y[j]
        if self.activations[-1] is SOFTMAX:  # z changes every a
            chain_rule = sum_terms(
                self.build_grad_a(k) * self.build_softmax_derivative(k, j)
                for k in range(len(self.y))
            )
            forms = [chain_rule, a * sum_terms(self.y) - y]
        else:
            derivative = self.build_activation_derivative(self.last_layer, j)
            forms = [self.build_grad_a(j) * derivative]
        return Equation(
            self.delta[-1][j],
            self.apply_delta_sign(a - y),
            intermediate_forms=tuple(map(self.apply_delta_sign, forms)),
        )

    def build_gradient_equations(self, l: int, j: int) -> list[Equation]:
        """Return ∂C/∂w = δ·a for each weight of one neuron, and then ∂C/∂b = δ."""
        delta = self.delta[l][j]
        equations = [
            Equation(gradient, self.apply_delta_sign(delta * a))
            for gradient, a in zip(self.grad_w[l][j], self.get_layer_inputs(l))
        ]
        if self.b[l]:
            term = -delta if self.problem.threshold else delta
            equations.append(Equation(self.grad_b[l][j], self.apply_delta_sign(term)))
        return equations

    def build_sample_equations(self) -> list[Equation]:
        """Return one sample's forward and backward pass, in the order of evaluation."""
        equations = self.build_forward_equations()
        equations.append(self.build_cost_equation())
        for grad_a, operator in zip(self.grad_a, self.loss.custom_gradients):
            equations.append(
                Equation(grad_a, make_operation(operator, *self.a[-1], *self.y))
            )
        for l, j in self.iterate_neurons(backward=True):
            equations += self.build_delta_equations(l, j)
        for l, j in self.iterate_neurons():
            equations += self.build_gradient_equations(l, j)
        return equations

    # The batch

    def apply_reduction(self, total: Term, count: Term | int) -> Term:
        """Turn a sum over `count` samples into the problem's reduction: mean or sum."""
        return total / count if self.problem.reduction == "mean" else total

    def build_batch_equations(self, size: int) -> list[list[Equation]]:
        """Return a group of equations for the cost, and one for each gradient.

        A group has the summands that are shown for a batch of `size`, then their total.
        """
        groups = [self._build_reduction(self.cost, self.batch_cost, size)]
        for parameter in self.parameters:
            groups.append(
                self._build_reduction(parameter.gradient, parameter.batch_gradient, size)
            )
        return groups

    def _build_reduction(
        self, per_sample: Symbol, total: Symbol, size: int
    ) -> list[Equation]:
        is_abridged = size > MAX_UNABRIDGED_SUMMANDS
        summand_equations = []
        for k in range(ABRIDGED_SUMMAND_COUNT if is_abridged else size):
            name = per_sample.name.replace("C", format_symbol("C", None, k + 1))
            summand = Symbol(name, role=Role.SUMMAND, index=k)
            selection = make_operation(Operator.SELECT_SAMPLE, per_sample, BATCH_START + k)
            summand_equations.append(Equation(summand, selection))

        shown_summands: list[Term] = [equation.result for equation in summand_equations]
        if is_abridged:
            shown_summands.append(ELLIPSIS)
        masked: Term = per_sample
        if self.uses_minibatches:
            masked = make_operation(Operator.MULTIPLY_NO_NAN, BATCH_MASK, per_sample)
        full_sum = make_operation(Operator.SUM_SAMPLES, masked)
        total_equation = Equation(
            total,
            self.apply_reduction(sum_terms(shown_summands), size),
            stable_form=self.apply_reduction(full_sum, BATCH_SIZE),
        )
        return [*summand_equations, total_equation]

    def build_equations(self) -> list[Equation]:
        """Return the samples' passes and the batch's totals, in the order of evaluation."""
        equations = self.build_sample_equations()
        if self.has_multiple_samples:
            is_from_start = SAMPLE_INDEX > BATCH_START - 1
            is_before_end = BATCH_START + self.batch_size > SAMPLE_INDEX
            equations += [
                Equation(BATCH_MASK, is_from_start * is_before_end),
                Equation(BATCH_SIZE, make_operation(Operator.SUM_SAMPLES, BATCH_MASK)),
                *chain(*self.build_batch_equations(self.batch_size)),
            ]
        return equations
