"""Functions in base R for what several cut-point methods do, and no package does."""

from pybridge.r.programs import beside

AREA = beside(__file__, "area.R")
AREA_INTERVAL = beside(__file__, "area_interval.R")
ORDERED_DECISIONS = beside(__file__, "ordered_decisions.R")
