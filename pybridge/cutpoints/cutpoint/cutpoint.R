function(ref, test, min.sensitivity = NULL, min.specificity = NULL, cost.ratio = NULL, prevalence = NULL,
         direction = "auto", alpha = 0.05, freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  controls <- d$test[d$ref == 0]
  cases <- d$test[d$ref == 1]
  if (direction == "auto") { # pROC's own compares medians, which can give an area below one half
    lead <- sum(rank(d$test)[d$ref == 1] - (length(d$test) + 1) / 2)
    direction <- if ((if (lead == 0) mean(cases) - mean(controls) else lead) >= 0) "<" else ">"
  }
  curve <- pROC::roc(controls = controls, cases = cases, direction = direction, quiet = TRUE)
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
  right <- round(c(best$tp, best$tn))
  wrong <- round(c(best$fn, best$fp))
  tail <- alpha / if (is.null(cost.ratio)) 2 else 20 # the cheapest cut flatters both indices
  c(d$people, list(
    original = best, direction = direction, threshold = scores[round(best$tp + best$fp) + 1],
    sensitivity = best$sensitivity, specificity = best$specificity, counts.controls = c(right[2], 0, wrong[2]),
    counts.cases = c(wrong[1], 0, right[1]), table.estimate = c(best$sensitivity, best$specificity),
    table.ci_low = stats::qbeta(tail, right, wrong + 1), table.ci_high = stats::qbeta(1 - alpha / 2, right + 1, wrong)
  ))
}
