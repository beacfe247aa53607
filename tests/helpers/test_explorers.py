"""What every widget must do. Each lesson's tests check what its own widgets compute."""

import io
import itertools
import warnings

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

import helpers
from helpers.explorers import frame
from regression_kit.display import widget

NAMES = [name for name in helpers.__all__ if name.startswith("explore_")]
each_widget = pytest.mark.parametrize("name", NAMES)


def make(name, rows=10, start=0.0, length=1.0, height=1.0, **options):
    if name == "explore_collinearity":
        return helpers.explore_collinearity()
    rng = np.random.default_rng(rows)
    t = rng.permutation(np.linspace(0, 1, rows))
    y = height * (3 + np.sin(6 * t) + rng.normal(0, 0.3, rows))
    return getattr(helpers, name)(start + length * t, y, **options)


def settings_of(control, most):
    """Return the control's values, or `most` of them that include both ends."""
    if hasattr(control, "options"):
        values = [option[1] if isinstance(option, tuple) else option for option in control.options]
    else:
        values = np.arange(control.min, control.max + control.step / 2, control.step).tolist()
    return [values[i] for i in np.unique(np.linspace(0, len(values) - 1, most).round().astype(int))]


def take_through_range(explorer, most):
    """Move each control, under each choice of any menu. Return the pictures for each control."""
    controls = explorer.controls
    start = {key: control.value for key, control in controls.items()}
    menus = [key for key, control in controls.items() if isinstance(control, widgets.Dropdown)]
    pictures = {key: set() for key in controls}
    for choice in itertools.product(*(settings_of(controls[key], 9) for key in menus)):
        for key, control in controls.items():
            for other, value in (start | dict(zip(menus, choice, strict=True))).items():
                controls[other].value = value
            for value in [] if control.disabled else settings_of(control, most):
                control.value = value
                pictures[key].add(hash(bytes(explorer.widget.children[1].value)))
                assert explorer.message
                assert not {"nan", "inf"} & set(explorer.message.replace(".", " ").split())
    return pictures


@each_widget
@pytest.mark.parametrize(
    ("data", "most"),
    [((10,), 30), ((3,), 4), ((150, 1990, 30, 1e6), 4), ((100_000, 1.7e9, 1e7, 1e-4), 4)],
    ids=["lesson", "three points", "years", "100,000 Unix times"],
)
def test_every_control_through_its_range(name, data, most):
    figures = plt.get_fignums()
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        warnings.simplefilter("error", UserWarning)
        warnings.simplefilter("ignore", DeprecationWarning)
        pictures = take_through_range(make(name, *data), most)
    assert {key: len(seen) > 1 for key, seen in pictures.items()} == dict.fromkeys(pictures, True)
    assert plt.get_fignums() == figures


@each_widget
def test_a_picture_depends_only_on_its_own_controls(name):
    moved, still = make(name), make(name)
    start, picture = {key: control.value for key, control in moved.controls.items()}, still.png
    assert Image.open(io.BytesIO(picture)).size == (1800, 720)
    take_through_range(moved, 3)
    assert still.png == picture
    for key, value in start.items():
        moved.controls[key].value = value
    assert moved.png == picture


@each_widget
def test_it_shows_a_view_words_and_a_picture_and_no_box_ignores_typing(name, monkeypatch):
    shown, explorer = [], make(name)
    monkeypatch.setattr(widget, "display", lambda bundle, **_: shown.append(bundle))
    explorer._ipython_display_()
    kinds = [set(bundle) - {"text/plain"} for bundle in shown]
    assert kinds == [{widget.VIEW}, {"text/html"}, {"image/png"}]
    for control in explorer.controls.values():
        assert not (isinstance(control, widgets.SelectionSlider) and control.readout)


def test_a_fault_is_not_shown_as_advice():
    def update(size):
        return str(np.ones(2) + np.ones(size))

    with frame.new_figure() as (figure, _):
        explorer = frame.Explorer("sum", {"size": widgets.IntSlider(2)}, figure, [], update)
    with pytest.raises(ValueError, match="broadcast"):
        explorer.controls["size"].value = 3
    assert "fault in the kit" in explorer.message


@pytest.mark.parametrize("name", [name for name in NAMES if name != "explore_collinearity"])
def test_names_stay_text_and_bad_data_is_refused(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)  # a missing glyph
        warnings.simplefilter("ignore", DeprecationWarning)
        explorer = make(name, x_name=r"<b>$\oops$", y_name="気温")
        assert explorer.still()
    texts = [child.value for child in explorer.widget.children if isinstance(child, widgets.HTML)]
    assert "<b>" not in "".join(texts)
    for x, y in [([1, 2, np.nan], [1, 2, 3]), ([1, 2, 3], [1, 2]), ([2, 2, 2], [1, 2, 3])]:
        with pytest.raises(ValueError, match=r"NaN|lengths|distinct|different"):
            getattr(helpers, name)(x, y)


def test_an_impossible_setting_shows_its_reason_and_can_be_left():
    explorer = make("explore_basis")
    explorer.controls["degree"].value = 12
    assert explorer.impossible
    assert "13 weights" in explorer.message
    assert any("13 weights" in str(getattr(c, "value", "")) for c in explorer.widget.children)
    explorer.controls["ridge"].value = 0.01
    assert not explorer.impossible


def test_controls_that_do_not_apply_are_disabled():
    controls = make("explore_kernel").controls
    assert (controls["sigma"].disabled, controls["degree"].disabled) == (False, True)
    controls["kernel"].value = "polynomial"
    assert (controls["sigma"].disabled, controls["degree"].disabled) == (True, False)
