function(ref, test, rule, promise = NULL, by = NULL, cluster = NULL, freq = NULL, positive = NULL, ...) {
  if (!is.null(rule$levels)) test <- match(plain_label(test), plain_label(rule$levels))
  beside <- list(by = group_labels(by), cluster = cluster)
  d <- complete_sample(ref, test = test, beside = beside, freq = freq, positive = positive)
  rule <- c(rule, decide = piecewise(rule$cuts, rule$decisions), possible = list(unique(rule$decisions)))
  threshold <- if (is.null(promise$youden)) best_cut(d$ref, d$test, rule$direction) else promise$youden
  promised <- matrix(NA, 10, 3)
  if (!is.null(promise$validated)) {
    promised[1:8, ] <- promise$validated
  } else if (!is.null(promise)) {
    people <- figure_counts(rep(0:1, each = 3), c(1:3, 1:3), weight = c(promise$controls, promise$cases))
    promised <- figure_limits(people, rule$possible, 0.005) # wider, as the sample chose the rule
  }
  c(by_group(d, rule, threshold, ...), list(
    decide = rule$decide, promised_prevalence = sum(promise$cases) / sum(promise$controls, promise$cases),
    figures.promised = promised[, 1], figures.promised_ci_low = promised[, 2], figures.promised_ci_high = promised[, 3]
  ))
}
