"""Every known difference, and the oracle of each function."""

from pybridge.parity import known_cuts, known_densities, known_raters, known_searches
from pybridge.parity.oracles import agreement, cuts, density, icc, intervals

KNOWN_DIFFERENCES = tuple(
    difference
    for module in (known_cuts, known_densities, known_searches, known_raters)
    for difference in module.DIFFERENCES
)

ORACLES = {
    "rpv": intervals.rpv,
    "ui_nonpar": intervals.ui_nonpar,
    "ui_ordinal": intervals.ui_ordinal,
    "quality_threshold": cuts.quality_threshold,
    "quality_threshold_uncertain": cuts.quality_threshold_uncertain,
    "roc": cuts.roc,
    "youden": cuts.youden,
    "tg_roc": cuts.tg_roc,
    "greyzone": cuts.greyzone,
    "get_intersection": density.get_intersection,
    "ui_binormal": density.model_interval,
    "nlopt_ui": density.model_interval,
    "nlopt_ui_general": density.model_interval,
    "icc": icc.icc,
    "cohen_kappa": agreement.cohen_kappa,
    "reclassification": agreement.reclassification,
    "compare_auc": agreement.compare_auc,
}
