function(x = NULL, a = NULL, b = NULL, scheme, k, w = kappa_weights(scheme, k), alpha = 0.05) {
  # Always a table, with every level: psych would read square ratings as one, and sort labels as text.
  if (is.null(x)) x <- matrix(tabulate(a + (b - 1) * nrow(w), length(w)), nrow(w))
  r <- psych::cohen.kappa(x, w = w, alpha = alpha)
  list(kappa = r$weighted.kappa, std_error = sqrt(max(r$var.weighted, 0)), ci_low = r$confid[2, 1],
    ci_high = r$confid[2, 3])
}
