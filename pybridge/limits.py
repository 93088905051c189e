"""Sizes past which input is refused, because it would exhaust memory, time or exact arithmetic."""

MAX_PEOPLE = 4 * 10**9  # twice the number of case-control pairs must fit in 64 bits
MAX_MAGNITUDE = 1e100  # sums of squares must not overflow
MAX_SCALE_WIDTH = 100_000
MAX_ORDINAL_SCORES = 1_000  # ui_ordinal lists every interval
MAX_CANDIDATES = 5_000_000
MAX_CATEGORIES = 500
MAX_INSTRUMENTS = 200
MAX_GROUPS = 10_000
MAX_CURVES = 100  # compare_rocs tests every pair
MAX_RATING_CELLS = 200_000_000
MAX_RATERS_INCOMPLETE = 500
MAX_KEYED_RATERS = 2_000  # check_keys decomposes their correlations
MAX_TERMS = 500
MAX_THRESHOLDS = 10_000
MAX_CALIBRATED = 20_000_000  # the smoother needs a row per person
MAX_RESAMPLES = 1_000_000

MAX_R_ROWS = 20_000_000
MAX_R_CELLS = 250_000_000  # the largest matrix that we let an R function build
