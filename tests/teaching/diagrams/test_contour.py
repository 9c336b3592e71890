import numpy as np
import pytest

from micrograd_de.teaching.diagrams.contour import build_contour_scene

ZIGZAG = np.array([(2, 1), (0.72, -0.92), (0.2592, 0.8464), (0.093312, -0.778688)])


def evaluate_bowl(x, y):
    return x**2 + 3 * y**2


def test_contour_scene_draws_the_path_and_the_contours_at_one_scale():
    scene = build_contour_scene(evaluate_bowl, ZIGZAG, x_label="x", y_label="y")
    *contours, path = (np.array(edge.points) for edge in scene.edges)
    scale = (path[0] - path[-1]) / (ZIGZAG[0] - ZIGZAG[-1])
    assert scale[0] == pytest.approx(-scale[1])
    assert scale[0] > 0

    def convert_to_plane(pixels):
        return ZIGZAG[0] + (pixels - path[0]) / scale

    assert convert_to_plane(path[::3]) == pytest.approx(ZIGZAG)  # a curve has 3 points
    assert len(contours) >= 5
    for contour in contours:
        heights = evaluate_bowl(*convert_to_plane(contour).T)
        assert heights == pytest.approx(heights.mean(), abs=0.1)


def test_contour_scene_labels_a_stationary_point_once():
    scene = build_contour_scene(evaluate_bowl, np.zeros((3, 2)), x_label="u", y_label="v")
    names = [text.name for text in scene.texts]
    assert {"0", "u", "v"} <= set(names)
    assert "2" not in names
