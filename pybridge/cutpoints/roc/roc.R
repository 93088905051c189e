function(ref, test, direction = "auto", alpha = 0.05) {
  controls <- test[ref == 0]
  cases <- test[ref == 1]
  r <- UncertainInterval::simple_roc3(controls, cases)
  own <- if (startsWith(as.character(r$dich.thresholds[1]), ">")) "<" else ">"
  auto <- direction %in% c("auto", own)
  curve <- pROC::roc(controls = controls, cases = cases, direction = if (auto) own else direction, quiet = TRUE)
  interval <- pROC::ci.auc(curve, conf.level = 1 - alpha, method = "delong")
  scores <- sort(unique(test)) # R's own have passed through 15-digit text
  c(
    list(
      auc = if (auto) UncertainInterval::simple_auc(controls, cases) else curve$auc,
      ci_low = interval[1], ci_high = interval[3], direction = curve$direction
    ),
    # simple_roc3 takes no direction, so it has no table for the one that it would not choose.
    if (auto) list(
      table.threshold = if (length(scores) == nrow(r)) scores else r$testscores, table.controls = r$d0, table.cases = r$d1, table.tp = r$TP,
      table.fp = r$FP, table.sensitivity = r$tpr, table.specificity = 1 - r$fpr
    )
  )
}
