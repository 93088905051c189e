# Both AUCs, their difference, the IDI and each form of reclassification: a row each, with its limits.
function(y, old, new, cuts = NULL, step = 0.01, alpha = 0.05, calibrate = FALSE) {
  # Risks that differ from the event rate only by the fits' rounding are on that cut.
  rate <- sum(y) / length(y)
  risks <- lapply(list(base = old, extended = new), function(p) ifelse(abs(p - rate) < 1e-9, rate, p))
  ranks <- lapply(list(base = old, extended = new), attr, "ranks")
  curves <- lapply(if (is.null(ranks$base)) risks else ranks, function(p) roc_curve(y, p, "<"))
  gain <- function(estimate, x, interval) data.frame(estimate, ci_low = x$ci_low, ci_high = x$ci_high, interval)
  from_table <- function(result, i, interval) {
    gain(result$table.estimate[i], list(ci_low = result$table.ci_low[i], ci_high = result$table.ci_high[i]), interval)
  }
  rows <- lapply(stats::setNames(curves, c("auc_base", "auc_extended")), function(curve) {
    limits <- auc_limits(curve, alpha)
    gain(as.numeric(curve$auc), limits, if (limits$interval == "delong") "DeLong" else "Newcombe")
  })
  test <- area_difference(curves$extended, curves$base, TRUE, alpha)
  rows$auc_gain <- gain(test$difference, test, test$method)
  forms <- list(continuous = list(step = 0), unit = list(step = step), event_rate = list())
  if (!is.null(cuts)) forms$categories <- list(cuts = cuts)
  for (form in names(forms)) {
    moves <- do.call(reclassification, c(list(y, risks$base, risks$extended, alpha = alpha), forms[[form]]))
    rows$idi <- from_table(moves, 7, "Wald")
    rows[paste0(c("nri_", "kappa_"), form)] <- lapply(c(4, 1), from_table, result = moves, interval = moves$interval)
  }
  for (model in names(risks)[calibrate]) {
    own <- calibration(y, risks[[model]], alpha = alpha)
    statistics <- paste0(c("intercept_", "slope_", "oe_ratio_", "brier_", "ici_"), model)
    rows[statistics] <- lapply(c(1:4, 6), from_table, result = own, interval = "calibration")
  }
  structure(cbind(statistic = names(rows), do.call(rbind, rows)), auc_p = test$p_value)
}
