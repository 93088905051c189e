# DeLong's test that pROC's curves have equal areas. With few people, or an area close to 1, the statistic is the
# smaller of DeLong's and its score form, and is referred to F with Krishnamoorthy and Yu's degrees of freedom.
function(curves, paired, interval = "auto") {
  k <- length(curves)
  area <- sapply(curves, function(curve) as.numeric(curve$auc))
  n0 <- sapply(curves, function(curve) length(curve$controls))
  n1 <- sapply(curves, function(curve) length(curve$cases))
  # Each class of each sample adds its placements' covariance.
  controls <- lapply(curves, function(curve) curve$placed[[1]])
  cases <- lapply(curves, function(curve) curve$placed[[2]])
  classes <- if (paired) list(do.call(cbind, controls), do.call(cbind, cases)) else {
    Map(function(x, i) outer(x, seq_len(k) == i), c(controls, cases), rep(seq_len(k), 2))
  }
  contrast <- cbind(-1, diag(k - 1))
  parts <- lapply(classes, function(x) stats::var(x %*% t(contrast)) / nrow(x))
  invert <- function(x, floor) {
    e <- eigen(x, symmetric = TRUE)
    vectors <- e$vectors[, e$values > floor, drop = FALSE]
    structure(vectors %*% (t(vectors) / e$values[e$values > floor]), rank = ncol(vectors))
  }
  total <- Reduce(`+`, parts)
  inverse <- invert(total, 1e-12 * sum(diag(total)) + 1e-30)
  d <- contrast %*% area
  df <- attr(inverse, "rank")
  chi_square <- drop(t(d) %*% inverse %*% d)
  error_df <- if (df == 0) min(n0, n1) - 1 else df * (df + 1) / sum(mapply(function(part, x) {
    share <- inverse %*% part
    (sum(diag(share %*% share)) + sum(diag(share))^2) / (nrow(x) - 1)
  }, parts, classes))
  if (max(abs(total %*% inverse %*% d - d)) > 1e-3 * max(abs(d)) + 1e-14) {
    chi_square <- Inf
    df <- df + 1
  }
  covariance <- Reduce(`+`, lapply(classes, function(x) stats::var(x) / nrow(x)))
  correlation <- covariance / sqrt(outer(diag(covariance), diag(covariance)))
  correlation[is.na(correlation)] <- 0
  diag(correlation) <- 1
  hotelling <- function(x) {
    left <- max(error_df - df + 1, 1)
    stats::pf(x * left / (df * (left + df - 1)), df, left, lower.tail = FALSE)
  }
  corrected <- interval == "auto" && (any(pmin(n0, n1) * area * (1 - area) < 5 * max(1, df / 2) - 1e-9) ||
    (df > 0 && hotelling(stats::qchisq(0.95, df)) > 0.06))
  p_value <- if (df == 0) 1 else if (!corrected) stats::pchisq(chi_square, df, lower.tail = FALSE) else {
    scale <- pmax(1, diag(covariance) / auc_variance(area, n0, n1), na.rm = TRUE)
    common <- stats::weighted.mean(area, 1 / (scale * auc_variance(0.5, n0, n1)))
    spread <- sqrt(scale * auc_variance(common, n0, n1))
    under_null <- contrast %*% (correlation * outer(spread, spread)) %*% t(contrast)
    hotelling(min(chi_square, t(d) %*% invert(under_null, 1e-12 * max(spread)^2) %*% d))
  }
  list(
    chi_square = chi_square, df = df, p_value = p_value, method = if (corrected) "DeLong, corrected" else "DeLong",
    error_df = error_df, errors = sqrt(diag(covariance)), total = total
  )
}
