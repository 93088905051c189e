"""`nlopt.ui` in R."""

from pybridge.cutpoints.differences import CANCELLATION, OPTIMISER_MISSED
from pybridge.cutpoints.in_r import OPTIMISERS_OWN, around, optimised, program
from pybridge.cutpoints.nlopt_ui.result import NormalInterval
from pybridge.cutpoints.oracles import density
from pybridge.parity.counterpart import Counterpart, only_options

COUNTERPART = Counterpart(
    program(__file__, "nlopt_ui.R"),
    NormalInterval,
    only_options,
    around,
    (CANCELLATION, OPTIMISER_MISSED),
    density.model_interval,
    optimised,
    OPTIMISERS_OWN,
)
