function(ref, test, min.sensitivity = NULL, min.specificity = NULL, cost.ratio = NULL, prevalence = NULL,
         direction = "auto", alpha = 0.05, freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  direction <- area(d$ref, d$test, direction)$direction # pROC's own compares medians, and can give an area below 0.5
  curve <- pROC::roc(controls = d$test[d$ref == 0], cases = d$test[d$ref == 1], direction = direction, quiet = TRUE)
  cuts <- pROC::coords(curve, "all", ret = c("sensitivity", "specificity", "tn", "fn", "fp", "tp"))
  cuts <- cuts[order(cuts$specificity, -cuts$sensitivity), ]
  reach <- function(index, least) cuts[cuts[[index]] >= least - 1e-14 & cuts$tp + cuts$fp > 0, ]
  if (!is.null(min.sensitivity)) {
    cuts <- reach("sensitivity", min.sensitivity)
    best <- cuts[which.max(cuts$specificity), ]
  } else if (!is.null(min.specificity)) {
    cuts <- reach("specificity", min.specificity)
    best <- cuts[order(-cuts$sensitivity, -cuts$specificity)[1], ]
  } else {
    if (is.null(prevalence)) prevalence <- mean(d$ref)
    cost <- cost.ratio * prevalence * (1 - cuts$sensitivity) + (1 - prevalence) * (1 - cuts$specificity)
    best <- cuts[which(cost <= min(cost) + 1e-14)[1], ]
  }
  # pROC cuts midway between scores. Name the cut by its first positive score.
  scores <- c(if (direction == "<") Inf else -Inf, sort(d$test, decreasing = direction == "<"))
  threshold <- scores[round(best$tp + best$fp) + 1]
  c(d$people, single_cut(best, !is.null(cost.ratio), alpha), list(original = best, direction = direction, threshold = threshold))
}
