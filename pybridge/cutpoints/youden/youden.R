function(ref, test, direction = "auto", freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  curve <- pROC::roc(controls = d$test[d$ref == 0], cases = d$test[d$ref == 1], direction = direction, quiet = TRUE)
  best <- pROC::coords(curve, "best", best.method = "youden",
    ret = c("threshold", "sensitivity", "specificity", "tn", "fn", "fp", "tp"))
  # pROC cuts midway between scores. Name each cut by its first positive score, most sensitive first.
  best <- best[order(best$specificity), ]
  best <- best[best$tp + best$fp > 0, ]
  observed <- sort(d$test, decreasing = curve$direction == "<")[round(best$tp + best$fp)]
  c(d$people, list(
    original = best, direction = curve$direction, threshold = observed[1], thresholds = sort(observed),
    j = best$sensitivity[1] + best$specificity[1] - 1,
    sensitivity = best$sensitivity[1], specificity = best$specificity[1],
    counts.controls = round(c(best$tn[1], 0, best$fp[1])), counts.cases = round(c(best$fn[1], 0, best$tp[1]))
  ))
}
