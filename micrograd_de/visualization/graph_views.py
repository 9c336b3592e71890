"""The two views of a graph, in full and summarized, and the overlays that each shows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from ..common.graph import Node, get_label
from . import captions
from .backward_trace import trace_groups, trace_nodes
from .box_style import BoxStyle
from .circuit_style import CircuitStyle
from .derivative_paths import DerivativePaths
from .diagnostics import find_stale_nodes, has_gradients, inspect_gradients
from .full_graph import FullGraph
from .number_text import format_decimal
from .options import DrawOptions
from .overlay import GroupOverlay, NodeOverlay, Overlay
from .renderer import Diagram
from .summary.box_packing import build_summary
from .summary.magnitudes import measure_gradients
from .summary_style import SummaryStyle

MAX_LISTED_LABELS = 12


class Style[Frame](Protocol):
    """Draws each of the overlays that it was created with."""

    def draw(self, overlay: Frame) -> Diagram: ...


class FullView:
    """A graph drawn node by node."""

    def __init__(
        self, outputs: Sequence[Node], highlight: Node | str | None, options: DrawOptions
    ) -> None:
        graph = FullGraph(outputs)
        self.graph = graph
        self.options = options
        self.base: NodeOverlay = Overlay({})  # what every frame shows
        if highlight is not None:
            paths = DerivativePaths(_find_node(highlight, graph.nodes), graph.nodes)
            output_names = {output: graph.names[output] for output in outputs}
            lines = captions.describe_paths(
                paths, graph.names[paths.source], output_names, options.precision
            )
            self.base = Overlay({}, highlighted=paths.path_counts.keys(), captions=lines)

    def draw(self) -> Diagram:
        """Return the diagram with the gradients that the nodes hold."""
        report = inspect_gradients(self.graph)
        overlay = self._mark_stale_nodes(self.base)
        warnings = dict(overlay.warnings)
        for node, expected in report.expected.items():
            warning = f"edges give {format_decimal(expected, self.options.precision)}"
            warnings[node] = [*warnings.get(node, ()), warning]
        lines = list(overlay.captions)
        if report.expected:
            lines += captions.GRADIENT_MISMATCH
        if report.is_accumulated:
            lines.append(captions.ACCUMULATED_GRADIENT)
        overlay = replace(
            overlay,
            gradients=report.gradients,
            propagated=report.gradients.keys(),
            warnings=warnings,
            captions=lines,
        )
        return self._draw_frames([overlay])[0]

    def draw_backward_pass(self) -> list[Diagram]:
        """Return a frame for the forward pass, and one for each computed node."""
        steps = list(trace_nodes(self.graph))
        descriptions = [
            captions.describe_node_step(
                format_decimal(gradients[node], self.options.precision)
            )
            for node, gradients in steps
        ]
        base = self._mark_stale_nodes(self.base)
        return self._draw_frames(_build_frames(base, steps, descriptions))

    def _mark_stale_nodes(self, overlay: NodeOverlay) -> NodeOverlay:
        report = find_stale_nodes(self.graph.nodes)
        if not report.stale_nodes:
            return overlay
        warnings = defaultdict(list)
        for node in report.stale_nodes:
            warnings[node].append("out of date")
        for node, data in report.previous_data.items():
            text = format_decimal(data, self.options.precision, is_input=not node.parents)
            warnings[node].append(f"was {text}")
        lines = [*overlay.captions, captions.STALE_DATA]
        return replace(overlay, warnings=dict(warnings), captions=lines)

    def _draw_frames(self, overlays: Sequence[NodeOverlay]) -> list[Diagram]:
        style_class = CircuitStyle if self.options.style == "circuit" else BoxStyle
        return _draw_overlays(partial(style_class, self.graph), self.options, overlays)


class SummaryView:
    """A graph drawn group by group."""

    def __init__(
        self, outputs: Sequence[Node], highlight: Node | str | None, options: DrawOptions
    ) -> None:
        self.outputs = outputs
        self.options = options
        self.summary = build_summary(outputs, options.max_nodes)
        self.base: GroupOverlay = Overlay({})  # what every frame shows
        if highlight is not None:
            self.base = self._highlight_paths(highlight)

    def draw(self) -> Diagram:
        """Return the diagram with the gradients that the nodes hold."""
        gradients = {}
        if has_gradients(self.outputs, self.summary.computed_nodes):
            for group in self.summary.groups:
                numbers = [node.grad for node in group.nodes]
                gradients[group] = measure_gradients(numbers, group.elided_count > 0)
        return self._draw_frames([replace(self.base, gradients=gradients)])[0]

    def draw_backward_pass(self) -> list[Diagram]:
        """Return a frame for the forward pass, and one for each computed group."""
        steps = list(trace_groups(self.summary, self.outputs))
        descriptions = [captions.GROUP_STEP for _ in steps]
        return self._draw_frames(_build_frames(self.base, steps, descriptions))

    def _highlight_paths(self, highlight: Node | str) -> GroupOverlay:
        members = {group: group.nodes + group.inner_nodes for group in self.summary.groups}
        all_nodes = [*nodes for nodes in members.values()]
        source = _find_node(highlight, all_nodes)
        paths = DerivativePaths(source, self.summary.computed_nodes)
        on_paths = paths.path_counts.keys()
        groups = {group for group in members if not on_paths.isdisjoint(members[group])}
        labels = set(map(get_label, all_nodes))
        output_names = {}
        for index, output in enumerate(self.outputs, start=1):
            suffix = index if len(self.outputs) > 1 else ""
            default = f"output{suffix}" if f"f{suffix}" in labels else f"f{suffix}"
            output_names[output] = get_label(output) or default
        source_name = get_label(source) or ("node" if "v" in labels else "v")
        lines = captions.describe_paths(
            paths, source_name, output_names, self.options.precision
        )
        return Overlay({}, highlighted=groups, captions=lines)

    def _draw_frames(self, overlays: Sequence[GroupOverlay]) -> list[Diagram]:
        return _draw_overlays(partial(SummaryStyle, self.summary), self.options, overlays)


def _draw_overlays[Frame](
    create_style: Callable[[DrawOptions, Sequence[Frame]], Style[Frame]],
    options: DrawOptions,
    overlays: Sequence[Frame],
) -> list[Diagram]:
    """Return a diagram for each overlay."""

    def build_body(overlay: Frame, rankdir: str) -> list[str]:
        rotated_style = create_style(replace(options, rankdir=rankdir), overlays)
        return list(rotated_style.draw(overlay).body)

    style = create_style(options, overlays)
    diagrams = [style.draw(overlay) for overlay in overlays]
    for diagram, overlay in zip(diagrams, overlays):
        diagram.follow_rankdir(partial(build_body, overlay))
    return diagrams


def _build_frames[Item, Gradient](
    base: Overlay[Item, Gradient],
    steps: Sequence[tuple[Item, dict[Item, Gradient]]],
    descriptions: Iterable[str],
) -> list[Overlay[Item, Gradient]]:
    """Return `base` as the forward pass, then with each step's item and gradients."""
    frames = [replace(base, captions=[captions.FORWARD_PASS, *base.captions])]
    for (item, gradients), description in zip(steps, descriptions):
        caption = f"Step {len(frames)} of {len(steps)}: {description}"
        frame = replace(
            base,
            gradients=gradients,
            propagated={*frames[-1].propagated, item},
            active=item,
            captions=[caption, *base.captions],
        )
        frames.append(frame)
    return frames


def _find_node(highlight: Node | str, nodes: Sequence[Node]) -> Node:
    """Return the node that `highlight` is, or whose label it is."""
    if not isinstance(highlight, str):
        if not any(node is highlight for node in nodes):
            raise ValueError(
                f"highlight must be a Value in the graph, or its label, got {highlight!r}"
            )
        return highlight
    matches = [node for node in nodes if highlight and get_label(node) == highlight]
    if len(matches) > 1:
        raise ValueError(
            f"highlight must be the label of one node, got {highlight!r}, which "
            f"{len(matches)} nodes have; pass the Value itself"
        )
    if not matches:
        labels = sorted(set(map(get_label, nodes)) - {""})
        if len(labels) > MAX_LISTED_LABELS:
            labels = [*labels[:MAX_LISTED_LABELS], "…"]
        raise ValueError(
            f"highlight must be a label in the graph ({', '.join(labels) or 'it has none'}"
            f"), got {highlight!r}"
        )
    return matches[0]
