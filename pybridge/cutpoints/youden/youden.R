function(ref, test, direction = "auto", alpha = 0.05, freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  curve <- pROC::roc(controls = d$test[d$ref == 0], cases = d$test[d$ref == 1], direction = direction, quiet = TRUE)
  best <- pROC::coords(curve, "best", best.method = "youden",
    ret = c("threshold", "sensitivity", "specificity", "tn", "fn", "fp", "tp"))
  # pROC cuts midway between scores. Name each cut by its first positive score, most sensitive first.
  best <- best[order(best$specificity), ]
  best <- best[best$tp + best$fp > 0, ]
  observed <- sort(d$test, decreasing = curve$direction == "<")[round(best$tp + best$fp)]
  c(d$people, single_cut(best[1, ], TRUE, alpha), list(
    original = best, direction = curve$direction, threshold = observed[1], thresholds = sort(observed),
    j = best$sensitivity[1] + best$specificity[1] - 1
  ))
}
