"""`nlopt.ui` in R."""

from pybridge.cutpoints.differences import CANCELLATION, OPTIMISER_MISSED
from pybridge.cutpoints.in_r import OPTIMISERS_OWN, SOURCES, around, optimised
from pybridge.cutpoints.nlopt_ui.result import NormalInterval
from pybridge.cutpoints.oracles import models
from pybridge.parity.counterpart import Counterpart
from pybridge.parity.given import given
from pybridge.r.programs import beside

COUNTERPART = Counterpart(
    beside(__file__, "nlopt_ui.R", "UncertainInterval"),
    NormalInterval,
    given,
    around,
    (CANCELLATION, OPTIMISER_MISSED),
    models.model_interval,
    optimised,
    OPTIMISERS_OWN,
    sources=SOURCES,
)
