# The interval of a pROC curve's area: DeLong's or, with few people or an area close to 1, Newcombe's score interval,
# in which both classes count as the smaller and the variance is at least DeLong's.
function(curve, alpha = 0.05, interval = "auto") {
  area <- as.numeric(curve$auc)
  n <- min(length(curve$controls), length(curve$cases))
  if (n < 2) return(list(ci_low = NA, ci_high = NA, std_error = NA, interval = "DeLong"))
  variance <- suppressWarnings(pROC::var(curve, method = "delong"))
  if (interval != "auto" || n * area * (1 - area) >= 5 - 1e-9) {
    limits <- suppressWarnings(pROC::ci.auc(curve, conf.level = 1 - alpha, method = "delong"))
    return(list(ci_low = limits[1], ci_high = limits[3], std_error = sqrt(variance), interval = "DeLong"))
  }
  scale <- max(1, variance / auc_variance(area, n, n), na.rm = TRUE) * stats::qnorm(1 - alpha / 2)^2
  root <- function(end) {
    if (abs(area - end) < 1e-14) return(end)
    inner <- min(max(area, 1e-12), 1 - 1e-12)
    stats::uniroot(function(x) (area - x)^2 - scale * auc_variance(x, n, n), sort(c(end, inner)), tol = 1e-16)$root
  }
  list(ci_low = root(0), ci_high = root(1), std_error = sqrt(variance), interval = "Newcombe")
}
