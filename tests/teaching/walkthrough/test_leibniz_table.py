from helpers.handouts import render_flat_text
from micrograd_de import MLP, binary_cross_entropy


def test_build_leibniz_blocks_abridges_many_paths():
    text = render_flat_text(MLP(1, [1, 4], seed=0), 1, [0, 0, 0, 0])
    assert "z¹₁ → a¹₁ → z²₁, ⋯, z²₄ → C" in text
    assert "( ∂C/∂z²₁ · ∂z²₁/∂a¹₁ + ⋯ + ∂C/∂z²₄ · ∂z²₄/∂a¹₁ ) · ∂a¹₁/∂z¹₁" in text


def test_build_leibniz_blocks_negates_a_negative_delta():
    text = render_flat_text(MLP(2, [1], seed=0), [1, 2], 0, negative_delta=True)
    assert "δ¹₁ = − ∂C/∂a¹₁ · ∂a¹₁/∂z¹₁" in text


def test_build_leibniz_blocks_omits_numbers_that_would_divide_by_zero():
    def render_for_logit(logit):
        model = MLP.from_weights([[[logit, 0]]])
        return render_flat_text(model, [1, 1], 0, loss=binary_cross_entropy)

    assert "taken at" in render_for_logit(1)
    assert "taken at" not in render_for_logit(50)  # σ(50) is 1 in floats
