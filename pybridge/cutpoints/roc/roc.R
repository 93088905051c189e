function(ref, test, direction = "auto", alpha = 0.05, interval = "auto", partial = NULL, cluster = NULL,
         freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, beside = list(cluster = cluster), freq = freq, positive = positive)
  controls <- d$test[d$ref == 0]
  cases <- d$test[d$ref == 1]
  r <- UncertainInterval::simple_roc3(controls, cases)
  own <- if (startsWith(as.character(r$dich.thresholds[1]), ">")) "<" else ">"
  auto <- direction %in% c("auto", own)
  curve <- pROC::roc(controls = controls, cases = cases, direction = if (auto) own else direction, quiet = TRUE)
  variance <- suppressWarnings(pROC::var(curve, method = "delong"))
  limits <- area_interval(d$ref, d$test, as.numeric(curve$auc), variance, d$cluster, interval, alpha)
  if (limits$interval == "delong") limits[1:2] <- pROC::ci.auc(curve, conf.level = 1 - alpha, method = "delong")[-2]
  scores <- sort(unique(d$test)) # R's own have passed through 15-digit text
  # simple_roc3 takes no direction, so the table for the one that it would not choose is summed from its counts.
  running <- function(x) if (curve$direction == "<") rev(cumsum(rev(x))) else cumsum(x)
  table <- if (auto) list(r$TP, r$FP, r$tpr, 1 - r$fpr) else {
    list(running(r$d1), running(r$d0), running(r$d1) / length(cases), 1 - running(r$d0) / length(controls))
  }
  if (!is.null(partial)) { # simple_roc3 has none, so its direction does not bind
    side <- if (direction == "auto" && curve$auc < 0.5 - 1e-14) setdiff(c("<", ">"), own) else curve$direction
    partial <- partial_area(controls, cases, side, sort(partial), limits$sizes, alpha)
  }
  c(
    d$people, limits[names(limits) != "sizes"], partial,
    list(
      original = curve, auc = if (auto) UncertainInterval::simple_auc(controls, cases) else curve$auc,
      direction = curve$direction, table.threshold = if (length(scores) == nrow(r)) scores else r$testscores,
      table.controls = r$d0, table.cases = r$d1
    ),
    table = stats::setNames(table, c("tp", "fp", "sensitivity", "specificity"))
  )
}
