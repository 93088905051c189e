# Whether the data settle a fit's risks for these terms. Under separation they do so only for people who are like
# someone in the fit; for others it matters where the solver stopped on its way to infinity.
function(fit, x, fitted_x = fit$x) {
  pattern <- function(x) apply(x[, fit$used[!fit$finite], drop = FALSE], 1, paste, collapse = " ")
  all(fit$finite) || all(pattern(x) %in% pattern(fitted_x))
}
