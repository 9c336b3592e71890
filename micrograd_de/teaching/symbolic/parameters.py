"""The symbols of a trainable parameter, and the equations of its update."""

from dataclasses import replace
from typing import NamedTuple

from .terms import Equation, Relation, Role, Symbol

LEARNING_RATE = Symbol("η", role=Role.HYPERPARAMETER)
MOMENTUM = Symbol("μ", role=Role.HYPERPARAMETER)


class Parameter(NamedTuple):
    """A weight, a bias or an expression's input, with its gradients."""

    value: Symbol
    gradient: Symbol  # of one sample's cost
    batch_gradient: Symbol  # of the batch's cost

    @property
    def updated_value(self) -> Symbol:
        """The parameter after the step."""
        return replace(self.value, role=Role.UPDATED_VALUE)

    @property
    def velocity(self) -> Symbol:
        """The momentum buffer before the step."""
        return replace(self.value, name=f"v({self.value.name})", role=Role.VELOCITY)

    @property
    def updated_velocity(self) -> Symbol:
        """The momentum buffer after the step."""
        return replace(self.velocity, role=Role.UPDATED_VELOCITY)

    def build_update_equations(self, momentum: float) -> list[Equation]:
        """Return w ← w − η ∂C/∂w, or with momentum v ← μ v + ∂C/∂w and w ← w − η v."""
        equations = []
        direction = self.batch_gradient
        if momentum:
            direction = self.updated_velocity
            velocity = MOMENTUM * self.velocity + self.batch_gradient
            equations.append(Equation(direction, velocity, relation=Relation.ASSIGN))
        value = self.value - LEARNING_RATE * direction
        equations.append(Equation(self.updated_value, value, relation=Relation.ASSIGN))
        return equations
