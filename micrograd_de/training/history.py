"""The record of a training run."""

from dataclasses import dataclass, field


@dataclass
class History:
    """The costs of each epoch, and why the run failed, if it did."""

    # The mean cost, with each sample's taken before its update.
    loss: list[float] = field(default_factory=list)
    # The mean cost of `validation_data` after the epoch.
    validation_loss: list[float] = field(default_factory=list)
    failure: str | None = None

    def __repr__(self) -> str:
        parts = [f"{len(self.loss)} epochs"]
        for name, costs in ("cost", self.loss), ("validation cost", self.validation_loss):
            if costs:
                parts.append(f"{name} {costs[0]:.4g} -> {costs[-1]:.4g}")
        if self.failure:
            parts.append(self.failure)
        return f"History({', '.join(parts)})"
