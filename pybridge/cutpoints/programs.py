"""Functions in base R for what several cut-point methods do, and no package does."""

from pybridge.r.programs import beside

AREA = beside(__file__, "area.R")
AUC_VARIANCE = beside(__file__, "auc_variance.R")
AREA_INTERVAL = beside(__file__, "area_interval.R", calls=(AUC_VARIANCE,))
SINGLE_CUT = beside(__file__, "single_cut.R")
ORDERED_DECISIONS = beside(__file__, "ordered_decisions.R")
