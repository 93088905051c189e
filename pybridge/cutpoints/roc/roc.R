function(ref, test, direction = "auto", alpha = 0.05, freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  controls <- d$test[d$ref == 0]
  cases <- d$test[d$ref == 1]
  r <- UncertainInterval::simple_roc3(controls, cases)
  own <- if (startsWith(as.character(r$dich.thresholds[1]), ">")) "<" else ">"
  auto <- direction %in% c("auto", own)
  curve <- pROC::roc(controls = controls, cases = cases, direction = if (auto) own else direction, quiet = TRUE)
  interval <- pROC::ci.auc(curve, conf.level = 1 - alpha, method = "delong")
  scores <- sort(unique(d$test)) # R's own have passed through 15-digit text
  # simple_roc3 takes no direction, so the table for the one that it would not choose is summed from its counts.
  running <- function(x) if (curve$direction == "<") rev(cumsum(rev(x))) else cumsum(x)
  table <- if (auto) list(r$TP, r$FP, r$tpr, 1 - r$fpr) else {
    list(running(r$d1), running(r$d0), running(r$d1) / length(cases), 1 - running(r$d0) / length(controls))
  }
  c(
    d$people,
    list(
      original = curve, auc = if (auto) UncertainInterval::simple_auc(controls, cases) else curve$auc,
      ci_low = interval[1], ci_high = interval[3], std_error = sqrt(pROC::var(curve, method = "delong")),
      direction = curve$direction, table.threshold = if (length(scores) == nrow(r)) scores else r$testscores,
      table.controls = r$d0, table.cases = r$d1
    ),
    table = stats::setNames(table, c("tp", "fp", "sensitivity", "specificity"))
  )
}
