# The fields of a row of pROC's cuts, with exact limits. A cut that trades one index against the other flatters both.
function(cut, traded, alpha = 0.05) {
  right <- round(c(cut$tp, cut$tn))
  wrong <- round(c(cut$fn, cut$fp))
  list(
    sensitivity = cut$sensitivity, specificity = cut$specificity, counts.controls = c(right[2], 0, wrong[2]),
    counts.cases = c(wrong[1], 0, right[1]), table.estimate = c(cut$sensitivity, cut$specificity),
    table.ci_low = stats::qbeta(alpha / if (traded) 20 else 2, right, wrong + 1),
    table.ci_high = stats::qbeta(1 - alpha / 2, right + 1, wrong)
  )
}
