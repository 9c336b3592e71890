"""The assignment's engine.py, as a skeleton or as a solution.

Both are extracted from the source of the package's engine.py, so that they cannot drift
apart from it. The extraction works on source lines, which keeps the comments.
"""

import ast
import textwrap
from dataclasses import dataclass
from importlib.resources import files

MODULE_DOCSTRING = '"""A scalar autograd engine. README.md describes the assignment."""'
METHOD_INDENT = " " * 4
BODY_INDENT = " " * 8


@dataclass(frozen=True)
class Task:
    """A method that students implement. Its docstring does not reveal the derivative."""

    stages: str
    docstring: str


TASKS = {
    "__add__": Task(
        "stages 1 and 2", 'Return self + other, with op "+". `other` may be a number.'
    ),
    "__mul__": Task(
        "stages 1 and 2", 'Return self * other, with op "*". `other` may be a number.'
    ),
    "topological_order": Task(
        "stage 3",
        "Return self and all its ancestors, each once and after its parents.\n\n"
        "Leaves may be omitted. Use a depth-first search, or sort by `creation_index`.\n",
    ),
    "backward": Task(
        "stages 3 and 4",
        "Compute ∂self/∂node for self and all its ancestors, by the chain rule.\n\n"
        "In a computed node, the result replaces `grad`. In a leaf it is added to `grad`,\n"
        "so that the gradients of several calls accumulate.\n",
    ),
    "__sub__": Task("stage 5", 'Return self − other, with op "-".'),
    "__truediv__": Task("stage 5", 'Return self / other, with op "/".'),
    "__neg__": Task("stage 5", 'Return −self, with op "neg".'),
    "exp": Task("stage 5", 'Return e to the power of self, with op "exp".'),
    "tanh": Task("stage 5", 'Return the hyperbolic tangent of self, with op "tanh".'),
    "relu": Task("stage 5", 'Return max(0, self), with op "relu".'),
}
PROVIDED_METHODS = ["__radd__", "__rsub__", "__rmul__", "__rtruediv__", "__repr__"]
# An `if` statement that calls one of these guards against a case outside the assignment.
GUARD_FUNCTIONS = {"is_array", "validate_custom_operation"}
# Expressions that handle such cases too, and their plain forms.
SIMPLIFICATIONS = {
    "= as_float(data)": "= float(data)",
    "itertools.count(time.time_ns())": "itertools.count()",
}


class EngineSource:
    """The parsed source of the package's engine.py, with SIMPLIFICATIONS applied."""

    def __init__(self) -> None:
        text = files("micrograd_de").joinpath("engine.py").read_text("utf-8")
        for original, replacement in SIMPLIFICATIONS.items():
            text = text.replace(original, replacement)
        self.lines = text.splitlines()
        self.statements = ast.parse(text).body
        (self.value_class,) = (
            statement
            for statement in self.statements
            if isinstance(statement, ast.ClassDef) and statement.name == "Value"
        )
        self.methods = {
            statement.name: statement
            for statement in self.value_class.body
            if isinstance(statement, ast.FunctionDef)
        }

    def extract_statement(self, statement: ast.stmt) -> str:
        """Return the lines of `statement`, with the comments on them."""
        return "\n".join(self.lines[statement.lineno - 1 : statement.end_lineno])

    def extract_signature(self, name: str) -> str:
        """Return the lines of the method `name` that precede its first statement."""
        method = self.methods[name]
        return "\n".join(self.lines[method.lineno - 1 : method.body[0].lineno - 1])

    def extract_body(self, name: str) -> str:
        """Return the body of the method `name`, without its docstring and its guards."""
        method = self.methods[name]
        statements = method.body
        previous_end = statements[0].lineno - 1
        if ast.get_docstring(method) is not None:
            previous_end = statements[0].end_lineno or previous_end
            statements = statements[1:]

        body_lines = []
        for statement in statements:
            end = statement.end_lineno or statement.lineno
            if not _is_guard(statement):
                body_lines.extend(self.lines[previous_end:end])  # with preceding comments
            previous_end = end
        return "\n".join(body_lines)

    def find_dependencies(self, code: str) -> list[ast.stmt]:
        """Return the top-level statements that `code` needs, directly or indirectly."""
        candidates = [node for node in self.statements if node is not self.value_class]
        required_names = _collect_names(ast.parse(code))
        while True:
            dependencies = [
                statement
                for statement in candidates
                if _collect_defined_names(statement) & required_names
            ]
            used_names = {*_collect_names(statement) for statement in dependencies}
            if used_names <= required_names:
                return dependencies
            required_names |= used_names


def build_engine_source(*, solution: bool) -> str:
    """Return the assignment's engine.py: the solution, or else the skeleton."""
    source = EngineSource()
    solved_class = _build_class(source, solution=True)
    imports = []
    helpers = []
    # The skeleton gets the solution's imports too, so that students need to add none.
    for statement in source.find_dependencies(solved_class):
        if isinstance(statement, ast.Import | ast.ImportFrom):
            imports.append(source.extract_statement(statement))
        else:
            helpers.append(source.extract_statement(statement))
    header = "\n".join([MODULE_DOCSTRING, "", *imports])
    value_class = solved_class if solution else _build_class(source, solution=False)
    return "\n\n\n".join([header, value_class, *helpers]) + "\n"


def _build_class(source: EngineSource, *, solution: bool) -> str:
    """Return the class Value, with the bodies of the tasks if `solution` is set."""
    class_docstring = _format_docstring(ast.get_docstring(source.value_class) or "")
    blocks = [
        f"class Value:\n{textwrap.indent(class_docstring, METHOD_INDENT)}",
        _build_provided_method(source, "__init__"),
    ]
    for name, task in TASKS.items():
        docstring = textwrap.indent(_format_docstring(task.docstring), BODY_INDENT)
        if solution:
            body = source.extract_body(name)
        else:
            body = f"{BODY_INDENT}raise NotImplementedError  # {task.stages}"
        blocks.append("\n".join([source.extract_signature(name), docstring, body]))
    blocks.append(f"{METHOD_INDENT}# The rest of this file is complete.")
    blocks.extend(_build_provided_method(source, name) for name in PROVIDED_METHODS)
    return "\n\n".join(blocks)


def _build_provided_method(source: EngineSource, name: str) -> str:
    return f"{source.extract_signature(name)}\n{source.extract_body(name)}"


def _format_docstring(text: str) -> str:
    return f'"""{text}"""'


def _is_guard(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.If):
        return False
    return not GUARD_FUNCTIONS.isdisjoint(_collect_names(statement))


def _collect_names(tree: ast.AST) -> set[str]:
    """Return the names of all variables and functions that occur in `tree`."""
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _collect_defined_names(statement: ast.stmt) -> set[str]:
    """Return the names that a top-level `statement` binds."""
    match statement:
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return {alias.asname or alias.name for alias in aliases}
        case ast.FunctionDef(name=name):
            return {name}
        case ast.Assign(targets=targets):
            return {*_collect_names(target) for target in targets}
        case ast.AnnAssign(target=target):
            return _collect_names(target)
    return set()
