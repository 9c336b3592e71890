import pickle
import subprocess
import sys

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from micrograd_de import MLP, plot_boundary, plot_cost, train

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def test_figure_survives_pickling():
    model = MLP(2, [4, 1], seed=1)
    for figure in plot_cost(train(model, *XOR, epochs=400)), plot_boundary(model, *XOR):
        assert pickle.loads(pickle.dumps(figure))._repr_png_().startswith(b"\x89PNG")


def test_figure_belongs_to_pyplot_if_the_program_uses_it():
    program = (
        "import matplotlib.pyplot as plt\n"
        "from micrograd_de import plot_cost\n"
        "print(plot_cost([2, 1]) is plt.gcf(), plt.get_fignums())"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"True [1]"


@pytest.mark.slow
def test_figure_appears_once_in_a_notebook():
    sources = [
        "from micrograd_de import plot_cost; plot_cost([2, 1])",
        "import matplotlib.pyplot as plt; plot_cost([2, 1])",
        "plot_cost([2, 1]); plt.show()",
        "plot_cost([2, 1], ax=plt.gca())",
        "figure = plot_cost([2, 1])",
        "figure",
    ]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    NotebookClient(notebook).execute()
    for cell in notebook.cells:
        images = [
            output for output in cell.outputs if "image/png" in output.get("data", {})
        ]
        assert len(images) == 1, cell.source
