"""Uncertain intervals, reliability, agreement and reclassification, natively and through R.

Names are imported on first use, so that `import pybridge` loads no numerical library.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pybridge.errors import InputError as InputError
from pybridge.errors import RError as RError
from pybridge.errors import RUnavailableError as RUnavailableError

if TYPE_CHECKING:
    from pybridge._exports import *  # noqa: F403

__version__ = "0.1.0"

_MODULES = {
    "api.agreement": ("cohen_kappa", "mi_agreement", "panel_agreement"),
    "api.icc": ("icc",),
    "api.intervals": ("greyzone", "rpv", "tg_roc", "ui_nonpar", "ui_ordinal"),
    "api.markers": ("compare_markers", "select_predictors"),
    "api.models": ("get_intersection", "nlopt_ui", "nlopt_ui_general", "nomogram", "ui_binormal"),
    "api.quality": ("quality_threshold", "quality_threshold_uncertain"),
    "api.reclassification": ("compare_auc", "reclassification"),
    "api.roc": ("roc", "youden"),
    "files.reading": ("read_file",),
    "parity.crosscheck": ("crosscheck",),
    "plots.distributions": ("barplot_md", "barplotmd", "plot_md", "plotmd"),
    "results.rule": ("Rule",),
    "workflows.analyze": ("analyze",),
    "workflows.bootstrap": ("bootstrap",),
    "workflows.simulated": ("simulated_cohort", "simulated_screening"),
}
_HOME = {name: module for module, names in _MODULES.items() for name in names}

if not TYPE_CHECKING:
    __all__ = ["InputError", "RError", "RUnavailableError", *sorted(_HOME)]

    def __getattr__(name: str) -> object:
        if name not in _HOME:
            raise AttributeError(f"module 'pybridge' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"pybridge.{_HOME[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
