"""The public names, spelled out for type checkers and editors. At run time they are imported lazily."""

from pybridge.api.agreement import cohen_kappa, mi_agreement, panel_agreement
from pybridge.api.icc import icc
from pybridge.api.intervals import greyzone, rpv, tg_roc, ui_nonpar, ui_ordinal
from pybridge.api.markers import compare_markers, select_predictors
from pybridge.api.models import get_intersection, nlopt_ui, nlopt_ui_general, nomogram, ui_binormal
from pybridge.api.quality import quality_threshold, quality_threshold_uncertain
from pybridge.api.reclassification import compare_auc, reclassification
from pybridge.api.roc import roc, youden
from pybridge.files.reading import read_file
from pybridge.parity.crosscheck import crosscheck
from pybridge.plots.distributions import barplot_md, barplotmd, plot_md, plotmd
from pybridge.results.rule import Rule
from pybridge.workflows.analyze import analyze
from pybridge.workflows.bootstrap import bootstrap
from pybridge.workflows.simulated import simulated_cohort, simulated_screening

__all__ = [
    "Rule",
    "analyze",
    "barplot_md",
    "barplotmd",
    "bootstrap",
    "cohen_kappa",
    "compare_auc",
    "compare_markers",
    "crosscheck",
    "get_intersection",
    "greyzone",
    "icc",
    "mi_agreement",
    "nlopt_ui",
    "nlopt_ui_general",
    "nomogram",
    "panel_agreement",
    "plot_md",
    "plotmd",
    "quality_threshold",
    "quality_threshold_uncertain",
    "read_file",
    "reclassification",
    "roc",
    "rpv",
    "select_predictors",
    "simulated_cohort",
    "simulated_screening",
    "tg_roc",
    "ui_binormal",
    "ui_nonpar",
    "ui_ordinal",
    "youden",
]
