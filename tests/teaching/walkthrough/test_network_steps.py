import numpy as np
import pytest
from pytest import approx

from helpers.handouts import render_flat_text
from helpers.problems import load_named_problem
from micrograd_de import MLP, draw_network, explain, half_squared_error


@pytest.mark.parametrize(
    "expected",
    [
        "δ¹₁ = (w²₁₁ δ²₁ + w²₁₂ δ²₂) σ′(z¹₁)",
        "δ¹₁ = (w²₁₁ w³₁₁ δ³₁ σ′(z²₁) + w²₁₂ w³₂₁ δ³₁ σ′(z²₂)) σ′(z¹₁)",
        "≈ (1 · 0.0626 + (−1.5) · (−0.0348)) · 0.2403 ≈ 0.0276",
        "z¹₁ → a¹₁ → z²₁, z²₂ → C δ¹₁ = ( ∂C/∂z²₁ · ∂z²₁/∂a¹₁ + ∂C/∂z²₂ · ∂z²₂/∂a¹₁ )",
        "z¹₁ reaches the cost through 2 neurons",
        "so δ²₁ only multiplies",
        "3 0.1478 2 0.1478 0.0626 −0.0348 1 0.1478 0.0626 −0.0348 0.0276 −0.0216 −0.000629",
    ],
)
def test_derive_network_has_the_lectures_formulas(expected):
    assert expected in render_flat_text(load_named_problem("branching"))


def test_derive_network_follows_the_lectures_order_for_a_chain():
    text = render_flat_text(load_named_problem("chain"))
    passages = [
        "w₃ → z₃ → a₃ → C",
        "∂C/∂w₃ = ∂C/∂a₃ · ∂a₃/∂z₃ · ∂z₃/∂w₃ = (a₃ − y) · σ′(z₃) · a₂",
        "taken at a₃ ≈ 0.6621 z₃ ≈ 0.6729",
        "w₁ → z₁ → a₁ → z₂ → a₂ → z₃ → a₃ → C",
        "∂C/∂w₁ = (a₃ − y) σ′(z₃) · w₃ σ′(z₂) · w₂ σ′(z₁) · x ≈ 0.0110",
        "∂C/∂w₂ = (a₃ − y) σ′(z₃) · w₃ σ′(z₂) · a₁ ≈ −0.0229",
        "δ₃",
    ]
    positions = [text.index(passage) for passage in passages]
    assert positions == sorted(positions)
    assert "w¹" not in text


def test_derive_network_shows_the_engines_derivative_of_a_custom_activation():
    def swish(z):
        return z * z.sigmoid()

    model = MLP.from_weights([[[-2]], [[3]]], None, swish, lambda z: z * z)
    walkthrough = explain(model, 1, 0)
    assert "swish′(z₁) ≈ −0.0908\n" in str(walkthrough)
    assert "a₂ = φ(z₂)" in str(walkthrough)
    half_squared_error(model([1]), 0).backward()
    gradients = [parameter.grad for parameter in model.parameters()]
    assert np.ravel(walkthrough.grad_w) == approx(gradients)
    assert "swish" in draw_network(model, 1, 0).source


def test_derive_network_writes_biases_and_the_source_index_first():
    model = MLP.from_weights([[[1, 2]]], [[0.5]])  # z = 11.5, δ = 1.5
    text = str(explain(model, [3, 4], 10, lr=0.1))
    assert "w¹₁₁ x₁ + w¹₂₁ x₂ + b¹₁" in text
    assert "∂C/∂b¹₁ = δ¹₁ = 1.5" in text
    assert [line.split()[-1] for line in text.splitlines()[-3:]] == ["0.55", "1.4", "0.35"]


def test_derive_network_writes_thresholds_and_the_target_index_first():
    model = MLP.from_weights([[[1, 2]]], [[0.5]])
    text = str(explain(model, [3, 4], 10, 0.1, threshold=True, index_order="target-first"))
    assert "Target first: w¹₁₂ is in layer 1, from source 2 to target 1" in text
    assert "Θ = −b" in text
    assert "w¹₁₁ x₁ + w¹₁₂ x₂ − Θ¹₁ = 1 · 3 + 2 · 4 − (−0.5) = 11.5" in text
    assert "∂C/∂Θ¹₁ = −δ¹₁ = −1.5" in text
    assert "C = 1.125 → 2.88\n\nThe cost has risen" in text
    assert text.endswith("Θ¹₁ ← −0.5 − 0.1 · (−1.5) = −0.35\n")


@pytest.mark.parametrize("reduction", ["mean", "sum"])
def test_derive_network_states_the_reduction_of_a_batch(reduction):
    text = render_flat_text(load_named_problem("batch"), reduction=reduction)
    assert f"E is the {reduction} of C" in text
    assert f"follows their {reduction}" in text
