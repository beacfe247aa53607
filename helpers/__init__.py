"""regression-kit: the fits, plots, widgets and checks behind the five lessons.

The set-up cell knows this package from others called `helpers` by the line above.
"""

from importlib import import_module
from typing import Any

# Each module is imported on first use, so a fit never waits for matplotlib or ipywidgets.
_HOMES = {
    "helpers.bases": "PolynomialBasis GaussianBasis FourierBasis HaarBasis",
    "helpers.kernels": "GaussianKernel PolynomialKernel BasisKernel",
    "helpers.linear": "fit_linear fit_bayes fit_l1",
    "helpers.dual": "fit_kernel",
    "helpers.selection": "loocv sweep_degree sweep_kernel",
    "helpers.scaling": "unit_range standardising",
    "helpers.datasets": "data_path own_data",
    "regression_kit.tables": "load_xy",
    "regression_kit.language": "set_language",
    "helpers.exercises": "check hint solution progress with_stand_in",
    "helpers.explorers.line": "explore_line",
    "helpers.explorers.outlier": "explore_outlier",
    "helpers.explorers.collinearity": "explore_collinearity",
    "helpers.explorers.basis": "explore_basis",
    "helpers.explorers.left_out": "explore_left_out",
    "helpers.explorers.kernel": "explore_kernel",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}

__all__ = list(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'helpers' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOME_OF[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
