import subprocess
import sys
from pathlib import Path

import pytest


def test_parser_accepts_values_with_a_leading_dash(run_cli):
    assert "−0.5" in run_cli("explain", "--layers", "2,1", "--x", "-0.5,1", "--y", "1")
    assert "df/dx = -1" in run_cli("graph", "-x", "-o", "-g.svg", "x=3")
    assert "df/dh = -2" in run_cli("graph", "-h*2", "h=3")
    run_cli("train", "--save", "-m", "xor", "--epochs", "1")
    assert {path.name for path in Path().iterdir()} == {"-g.svg", "-m", "out"}


@pytest.mark.parametrize("option", ["-oblatt", "-o=blatt"])
def test_parser_accepts_a_value_attached_to_o(run_cli, option):
    run_cli("exercise", option)
    assert Path("blatt/sheet.html").exists()


@pytest.mark.parametrize(("expression", "name"), [("-omega²", "omega"), ("-o^2", "o")])
def test_parser_keeps_an_expression_that_starts_with_o(run_cli, expression, name):
    assert f"df/d{name} = -6" in run_cli("graph", expression, f"{name}=3")


@pytest.mark.parametrize("argv", [["--version"], ["graph", "x*y", "x=1", "y=2"]])
def test_parser_loads_no_heavy_module_for_a_light_command(argv):
    program = (
        "import atexit, sys\n"
        "from micrograd_de.cli import main\n"
        "atexit.register(lambda: print(*sys.modules))\n"
        "sys.exit(main(sys.argv[1:]))"
    )
    modules = subprocess.check_output(
        [sys.executable, "-c", program, *argv], text=True
    ).split()
    assert "argparse" in modules
    assert not {"numpy", "graphviz", "contourpy", "latex2mathml"} & set(modules)


def test_parser_keeps_an_option_value_that_starts_with_o(run_cli):
    run_cli("graph", "x", "x=1", "-o", "-out.svg")
    run_cli("train", "xor", "--epochs", "1", "--save", "-old.npz")
    run_cli("exercise", "--force", "-oblatt")
    assert {path.name for path in Path().iterdir()} == {
        "-out.svg",
        "-old.npz",
        "out",
        "blatt",
    }
