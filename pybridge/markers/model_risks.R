# A fit's risks for a matrix of terms. Rounding lets equal risks tie; under separation, their limit is 0 or 1.
function(fit, x = fit$x) {
  log_odds <- as.vector(x[, fit$used, drop = FALSE] %*% fit$beta)
  risks <- stats::plogis(round(log_odds, 9))
  if (all(fit$finite)) risks else ifelse(abs(log_odds) > 16, round(risks), risks)
}
