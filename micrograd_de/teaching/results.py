"""What `explain` returns: a derivation to print, to save or to show in a notebook."""

import html

from ..common.localization import localize
from ..common.paths import StrPath, resolve_output_path, write_atomically
from ..visualization.renderer import IMAGE_EXTENSIONS
from .messages.walkthrough import NO_SCRIPT
from .symbolic.network_equations import SymbolsByLayer
from .symbolic.training_step import TrainingStep
from .walkthrough.derivation import Derivation, format_title
from .walkthrough.handout import render_latex_handout, render_text_handout
from .walkthrough.page import render_walkthrough_page

TEXT_RENDERERS = {
    ".html": render_walkthrough_page,
    ".tex": render_latex_handout,
    ".txt": render_text_handout,
}


class Walkthrough:
    """Backpropagation step by step. Print it, save it, or let a notebook show it."""

    def __init__(self, derivation: Derivation, lang: str) -> None:
        self._derivation = derivation
        self._lang = lang

    def save(self, path: StrPath) -> None:
        """Write a page (.html), a handout (.tex, .txt) or a diagram (.svg/.png/.pdf)."""
        path = resolve_output_path(path)
        extension = path.suffix.lower()
        if extension in TEXT_RENDERERS:
            text = TEXT_RENDERERS[extension](self._derivation, self._lang)
            write_atomically(path, text.encode())
        elif extension in IMAGE_EXTENSIONS:
            self._derivation.build_diagram(self._lang).render(outfile=path)
        else:
            raise ValueError(
                f"path must end in .html, .tex, .txt, .svg, .png or .pdf, got {str(path)!r}"
            )

    def __str__(self) -> str:
        return render_text_handout(self._derivation, self._lang)

    def __repr__(self) -> str:
        return f"<{format_title(self._derivation, 'en')}: print it, or save('page.html')>"

    def _repr_html_(self) -> str:
        """Embed the page in an iframe, which isolates its styles and key bindings.

        An untrusted notebook removes the iframe and the style, which reveals the notice.
        """
        notice = localize(NO_SCRIPT, self._lang)
        page = html.escape(render_walkthrough_page(self._derivation, self._lang))
        return (
            "<div><style>.micrograd-untrusted { display: none }</style>"
            f'<p class="micrograd-untrusted">{notice}</p>'
            f'<iframe srcdoc="{page}" title="Backpropagation" '
            'style="width: 100%; height: 560px; border: 0"></iframe></div>'
        )


class NetworkWalkthrough(Walkthrough):
    """The walkthrough of a network, with its numbers in lists by layer.

    Attributes:
        z, a, delta: those of the sample that is shown.
        cost: that of the first batch.
        grad_w: the first batch's gradients, laid out like the weights.
        grad_b: ∂C/∂b, also under the threshold convention. None without biases.
    """

    def __init__(self, derivation: Derivation, lang: str) -> None:
        super().__init__(derivation, lang)
        network = derivation.network
        if network is None:
            raise TypeError("derivation must be that of a network, got an expression's")
        step = derivation.training_step
        self.z = _get_layer_values(step, network.z)
        self.a = _get_layer_values(step, network.a)
        self.delta = _get_layer_values(step, network.delta)
        self.cost = step.get_value(network.batch_cost)

        gradients = {
            parameter.value: step.get_value(parameter.batch_gradient)
            for parameter in network.parameters
        }
        self.grad_w = [[[gradients[w] for w in row] for row in W] for W in network.w]
        self.grad_b: list[list[float]] | None = None
        if any(network.b):
            sign = -1 if network.problem.threshold else 1  # b = −Θ
            self.grad_b = [[sign * gradients[b] for b in layer] for layer in network.b]


def _get_layer_values(step: TrainingStep, layers: SymbolsByLayer) -> list[list[float]]:
    return [[step.get_value(symbol) for symbol in layer] for layer in layers]
