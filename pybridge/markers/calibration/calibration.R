function(ref, risk, interval = "auto", alpha = 0.05, freq = NULL, positive = NULL) {
  d <- complete_sample(ref, risk = risk, freq = freq, positive = positive)
  y <- d$ref
  p <- as.numeric(d$risk)
  z <- stats::qnorm(1 - alpha / 2)
  inside <- data.frame(y, log_odds = stats::qlogis(p))[p > 0 & p < 1, ]
  both <- length(unique(inside$y)) == 2
  ranges <- if (both) tapply(inside$log_odds, inside$y, range)
  overlap <- both && ranges[[1]][2] > ranges[[2]][1] && ranges[[2]][2] > ranges[[1]][1]

  # The last coefficient with its limits, and whether they needed the sandwich variance.
  recalibrated <- function(formula, start, may_switch) {
    environment(formula) <- asNamespace("stats")
    again <- function(start) {
      suppressWarnings(stats::glm(formula, stats::binomial, inside, start = start, epsilon = 1e-13, maxit = 100))
    }
    fit <- again(stats::coef(again(start)))
    last <- length(stats::coef(fit))
    variance <- stats::vcov(fit)[, last]
    sandwich <- sum((stats::model.matrix(fit) %*% variance * stats::residuals(fit, "response"))^2)
    robust <- may_switch && sandwich > 1.15 * variance[last]
    margin <- z * sqrt(if (robust) sandwich else variance[last])
    list(row = stats::coef(fit)[last] + c(0, -1, 1) * margin, robust = robust, deviance = fit$deviance)
  }
  none <- list(row = rep(NA, 3), robust = FALSE, deviance = NA)
  intercept <- if (!both) none else {
    start <- stats::uniroot(function(a) sum(inside$y - stats::plogis(a + inside$log_odds)), c(-800, 800))$root
    recalibrated(y ~ offset(log_odds), start, interval == "auto")
  }
  slope <- if (overlap) recalibrated(y ~ log_odds, c(0, 0), FALSE) else none
  as_given <- -2 * sum(stats::plogis(inside$log_odds * (2 * inside$y - 1), log.p = TRUE))

  smooth <- calibration_curve(y, p, alpha)
  original <- if (overlap) suppressWarnings(rms::val.prob(p, y, pl = FALSE))
  brier <- if (overlap) original[["Brier"]] else mean((y - p)^2)
  ici <- if (overlap && !smooth$bunched) original[["Eavg"]] else smooth$ici
  on_log_scale <- function(x, error) x * exp(c(0, -1, 1) * if (x > 0) z * error / x else 0)
  ratio <- sum(y) / sum(p)
  variance <- max(sum((y - ratio * p)^2), sum(ratio * p * (1 - ratio * p)))
  curve <- roc_curve(y, p, "<")
  area <- auc_limits(curve, alpha, if (interval == "auto") "auto" else "delong")
  rows <- rbind(
    intercept$row, slope$row,
    if (sum(p) > 0) on_log_scale(ratio, sqrt(variance) / sum(p)) else NA,
    pmin(on_log_scale(brier, stats::sd((y - p)^2) / sqrt(length(y))), 1),
    c(curve$auc, area$ci_low, area$ci_high),
    c(ici, min(ici, smooth$ends[1]), max(ici, smooth$ends[2]))
  )
  c(d$people, curve = smooth$curve, list(
    observed = sum(y), expected = sum(p), robust = intercept$robust, auc_interval = area$interval,
    p_value = stats::pchisq(as_given - slope$deviance, 2, lower.tail = FALSE),
    table.estimate = rows[, 1], table.ci_low = rows[, 2], table.ci_high = rows[, 3], original = original
  ))
}
