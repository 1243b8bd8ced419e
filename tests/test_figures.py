import os

import matplotlib.pyplot as plt
import numpy as np
import pytest

import course_lib as cl
from course_lib import figures

POINTS = np.array([[0.0, 0], [1, 3], [4, 2], [3, -1]])


@pytest.fixture(autouse=True)
def shown(monkeypatch):
    plt.switch_backend("agg")
    bundles = []
    monkeypatch.setattr(figures.canvas, "display", lambda bundle, raw: bundles.append(bundle))
    yield bundles
    plt.close("all")


def test_show_keeps_text_as_text_and_closes_the_figure(shown):
    figures.scatter(POINTS, ("$\\nonsense{$", "y"))
    figures.show('A "cloud" of <b>')
    assert 'alt="A &quot;cloud&quot; of &lt;b&gt;"' in shown[0]["text/html"]
    with pytest.raises(cl.InputError, match="no figure"):
        figures.show("Nothing.")


def test_groups_differ_in_shape_and_colour_on_equal_scales():
    ax = figures.scatter(POINTS, groups=["b", "a", "b", "a"])
    a, b = ax.collections
    assert (a.get_label(), a.get_offsets().tolist()) == ("a", [[1, 3], [3, -1]])
    assert not np.array_equal(a.get_facecolor(), b.get_facecolor())
    assert not np.array_equal(a.get_paths()[0].vertices, b.get_paths()[0].vertices)
    assert ax.get_aspect() == 1


def test_a_learners_own_log_axis_keeps_its_formulas():
    plt.semilogy([1, 1e6])
    figure = plt.gcf()
    figures.show("A line.")
    assert all(label.get_parse_math() for label in figure.axes[0].get_yticklabels())


def test_names_of_crowded_points_do_not_overlap():
    points = [[0, 0], [0.01, 0], [0, 0.01], [5, 5]]
    ax = figures.name_points(points, ["aunt", "uncle", "$a{$", ""], ax=figures.scatter(points))
    boxes = [text.get_window_extent() for text in ax.texts]
    assert [box.count_overlaps(boxes) for box in boxes] == [1, 1, 1]


def test_shadows_fall_at_right_angles():
    feet = figures.shadows(POINTS, [0.6, 0.8]).collections[-1].get_offsets()
    np.testing.assert_allclose(feet[1], [1.8, 2.4])


def test_negative_rectangles_are_hatched():
    patches = figures.rectangles(POINTS).patches
    assert [bool(patch.get_hatch()) for patch in patches] == [False, True, False, True]


def test_scree_shows_shares_and_their_running_total():
    ax = figures.scree([6, 3, 1])
    np.testing.assert_allclose([bar.get_height() for bar in ax.patches], [0.6, 0.3, 0.1])
    np.testing.assert_allclose(ax.lines[0].get_ydata(), [0.6, 0.9, 1])


def test_a_group_whose_name_starts_with_an_underscore_is_in_the_legend():
    (legend,) = figures.scatter(POINTS, groups=["_x", "a", "_x", "a"]).figure.legends
    assert [text.get_text() for text in legend.get_texts()] == ["_x", "a"]


@pytest.mark.filterwarnings("error:Glyph")
def test_korean_labels_have_glyphs(shown):
    if len(plt.rcParams["font.family"]) == 1 and not os.environ.get("CI"):
        pytest.skip("Install a Korean font (Debian: fonts-noto-cjk).")
    figures.scatter(POINTS, ("부리 길이", "몸무게"))
    figures.show("펭귄")
    assert 'alt="펭귄"' in shown[0]["text/html"]
