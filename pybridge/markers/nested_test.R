# The likelihood-ratio test of two fits and, with separation or under ten cases or controls per term, Rao's score test.
function(small, large) {
  df <- length(large$used) - length(small$used)
  chi2 <- max(small$deviance - large$deviance, 0)
  score <- NA
  if (!all(large$finite) || min(table(large$y)) < 10 * (length(large$used) - 1)) {
    p <- model_risks(small)
    w <- p * (1 - p)
    x <- large$x[w > 0, large$used, drop = FALSE]
    score <- if (any(w > 0)) sum(w[w > 0] * stats::lm.wfit(x, ((large$y - p) / w)[w > 0], w[w > 0])$fitted.values^2) else 0
  }
  tail <- function(x) stats::pchisq(x, df, lower.tail = FALSE)
  list(df = df, lr_chi2 = chi2, lr_p = tail(chi2), score_p = tail(score))
}
