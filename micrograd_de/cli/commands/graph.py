"""The subcommand `graph`: differentiate an expression and draw its graph."""

from argparse import ArgumentParser, Namespace

from ...common.graph import Node
from ...common.paths import resolve_output_path
from ...common.symbols import escape_control_characters
from ...teaching.problems.expression_parser import parse_expression
from ...teaching.problems.expression_syntax import has_named_steps
from ...visualization.full_graph import FullGraph
from ...visualization.options import MAX_NODES, RANK_DIRECTIONS, STYLE_NAMES
from ..arguments import get_explicit_options, make_integer_parser, reject_options
lazy from ...visualization.computation_graph import animate_backward, draw_dot

STYLE_OPTIONS = ("style", "rankdir", "highlight", "precision")


def configure_parser(parser: ArgumentParser) -> None:
    """Add the arguments of `micrograd-de graph` to `parser`."""
    parser.add_argument("expression", help='such as "tanh(w*x + b)"; ^ is a power')
    parser.add_argument("values", nargs="*", default=[], metavar="NAME=VALUE")
    parser.add_argument(
        "-o",
        "--out",
        metavar="FILE",
        help="draw to this .svg, .png or .pdf, or animate the backward pass in this .gif",
    )
    parser.add_argument(
        "--max-nodes",
        type=make_integer_parser(1),
        help=f"a larger graph is summarized (default: {MAX_NODES})",
    )
    parser.add_argument("--style", choices=STYLE_NAMES, help="default: box")
    parser.add_argument(
        "--rankdir", choices=RANK_DIRECTIONS, help="the edges' direction (default: LR)"
    )
    parser.add_argument(
        "--highlight", metavar="NAME", help="mark and sum the paths from this name"
    )
    parser.add_argument(
        "--precision", type=make_integer_parser(0), help="decimals in the diagram"
    )


def run_command(args: Namespace) -> None:
    """Print the value and the derivatives, and draw the graph if `args.out` is given."""
    output, inputs = parse_expression(args.expression, args.values)
    output.backward()
    written_paths = []
    if args.out is None:
        reject_options("-o", args, STYLE_OPTIONS)
    else:
        written_paths = _draw_graph(output, args)
    if has_named_steps(args.expression, inputs):
        output_name = FullGraph([output]).names[output]
        print(f"{output_name} = {output.data:.10g}")
    else:
        output_name = "f"
        formula = escape_control_characters(args.expression.strip())
        print(f"{output_name} = {formula} = {output.data:.10g}")
    for name, value in inputs.items():
        print(f"d{output_name}/d{name} = {value.grad:.10g}")
    for path in written_paths:
        print("wrote", path)


def _draw_graph(output: Node, args: Namespace) -> list[str]:
    """Write the diagram or the animation, and return the paths of the files."""
    path = resolve_output_path(args.out)
    options = get_explicit_options(args, "max_nodes", *STYLE_OPTIONS)
    if path.suffix.lower() == ".gif":
        return animate_backward(output, **options).save(path)
    return [draw_dot(output, **options).render(outfile=path)]
