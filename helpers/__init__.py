"""regression-kit: the fits, plots, widgets and checks behind the five lessons.

The set-up cell knows this package from others called `helpers` by the line above.
"""

from importlib import import_module
from typing import Any

# Each module is imported on first use, so a fit never waits for matplotlib or ipywidgets.
_HOMES = {
    "bases": "PolynomialBasis GaussianBasis FourierBasis HaarBasis",
    "kernels": "GaussianKernel PolynomialKernel BasisKernel",
    "linear": "fit_linear fit_bayes fit_l1",
    "dual": "fit_kernel",
    "selection": "loocv sweep_degree sweep_kernel",
    "scaling": "unit_range standardising",
    "datasets": "data_path",
    "tables": "load_xy",
    "exercises": "check hint progress with_stand_in",
    "explorers.line": "explore_line",
    "explorers.outlier": "explore_outlier",
    "explorers.collinearity": "explore_collinearity",
    "explorers.basis": "explore_basis",
    "explorers.left_out": "explore_left_out",
    "explorers.kernel": "explore_kernel",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}

__all__ = list(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'helpers' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"helpers.{_HOME_OF[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
