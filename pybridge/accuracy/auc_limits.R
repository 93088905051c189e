# The interval of a pROC curve's area.
function(curve, alpha = 0.05, interval = "auto") {
  if (is.na(curve$auc)) return(list(ci_low = NA, ci_high = NA, std_error = NA, interval = "none"))
  variance <- if (min(length(curve$controls), length(curve$cases)) < 2) NA else suppressWarnings(pROC::var(curve))
  limits <- area_interval(curve$response, curve$predictor, as.numeric(curve$auc), variance, NULL, interval, alpha)
  limits[c("ci_low", "ci_high", "std_error", "interval")]
}
