function(a, b, subject = NULL, log = FALSE, interval = "auto", alpha = 0.05) {
  all <- data.frame(a = as_score(a), b = as_score(b), subject = if (is.null(subject)) seq_along(a) else subject)
  d <- stats::na.omit(all)
  if (log) d[c("a", "b")] <- base::log(d[c("a", "b")])
  who <- match(d$subject, unique(d$subject))
  sizes <- tabulate(who)
  n <- length(sizes)
  t <- stats::qt(alpha / 2, n - 1, lower.tail = FALSE)
  noise <- 1e-14 * max(abs(c(d$a, d$b)))
  steady <- function(x) if (stats::sd(x) <= noise) x * 0 + mean(x) else x
  difference <- steady(d$a - d$b)
  level <- steady((d$a + d$b) / 2)

  means <- rowsum(difference - difference[1], who)[, 1] / sizes + difference[1]
  squares <- c(stats::var(means), sum((difference - means[who])^2) / max(nrow(d) - n, 1))
  factors <- c(1, 1 - mean(1 / sizes))
  sd <- sqrt(sum(factors * squares))
  margins <- c(t * sqrt(squares[1] / n), 1.96 * abs(sqrt(mls_limits(factors, squares, c(n - 1, max(nrow(d) - n, 1)), alpha)) - sd))
  inner <- sqrt(sum(margins[c(1, 2)]^2))
  outer <- sqrt(sum(margins[c(1, 3)]^2))
  table <- mean(means) + c(0, -1.96, 1.96) * sd + cbind(0, -c(margins[1], outer, inner), c(margins[1], inner, outer))

  # The slope on the level, with the change in it that leaving out each subject makes.
  trend <- function(y, uneven) {
    if (stats::sd(level) == 0) return(list(row = rep(NA, 4), residuals = y))
    x <- cbind(1, c(scale(level)))
    fit <- stats::lm.fit(x, y - mean(y))
    slope <- fit$coefficients[[2]]
    s <- rowsum(cbind(x, x[, 2]^2, x * fit$residuals), who)
    left <- t(colSums(s[, 1:3]) - t(s[, 1:3]))
    spread <- left[, 3] - left[, 2]^2 / left[, 1]
    changes <- if (min(spread) > 1e-10 * (nrow(x) - 1)) (s[, 5] - s[, 4] * left[, 2] / left[, 1]) / spread else NA
    error <- sqrt(sum(changes^2))
    if (!is.na(error) && stats::sd(fit$residuals) <= noise) {
      flat <- abs(slope) <= noise
      return(list(row = c(rep(slope * !flat, 3) / stats::sd(level), flat), residuals = y * 0))
    }
    if (!uneven) error <- max(error, sqrt(sum(s[, 4]^2) / nrow(x) / sum(x[, 2]^2)))
    df <- min(n - 1, if (uneven) 2 * error^4 / sum(changes^4))
    margin <- stats::qt(alpha / 2, df, lower.tail = FALSE) * error
    row <- c((slope + c(0, -margin, margin)) / stats::sd(level), 2 * stats::pt(-abs(slope / error), df))
    list(row = row, residuals = fit$residuals)
  }
  first <- trend(difference, TRUE)
  trends <- rbind(first$row, trend(abs(first$residuals), FALSE)$row)

  original <- suppressWarnings(DescTools::CCC(d$a, d$b, conf.level = 1 - alpha))
  ccc <- unlist(original$rho.c)
  # On Fisher's scale, from the sums of some of the pairs.
  terms <- cbind(1, level - mean(level), (level - mean(level))^2, difference, difference^2)
  fisher <- function(s) base::log((4 * (s[, 3] - s[, 2]^2 / s[, 1]) + s[, 4]^2 / s[, 1]) / s[, 5]) / 2
  z <- fisher(rbind(colSums(terms)))
  if (is.na(ccc[1])) ccc[1] <- tanh(z)
  left_out <- fisher(t(colSums(terms) - t(rowsum(terms, who))))
  error <- sqrt((n - 1) * mean((left_out - mean(left_out))^2))
  if (interval == "auto") {
    lin <- diff(atanh(ccc[2:3])) / (2 * stats::qnorm(alpha / 2, lower.tail = FALSE))
    skewed <- abs(mean((terms[, 2] / sqrt(mean(terms[, 3])))^3)) > max(0.5, 1.5 * sqrt(6 / n))
    doubtful <- n < 30 || isTRUE(error > 1.25 * lin + 1e-9 || skewed)
    interval <- if (n < nrow(d)) "jackknife" else if (doubtful) "widened" else "lin"
    if (interval == "widened") error <- sqrt(error^2 + lin^2)
  }
  df <- min(n - 1, 2 * sum((left_out - z)^2)^2 / sum((left_out - z)^4), na.rm = TRUE)
  if (interval != "lin") ccc[2:3] <- tanh(z + c(1, -1) * stats::qt(alpha / 2, df) * error)
  if (!is.finite(z)) {
    ccc[2:3] <- NA
    interval <- "none"
  }
  if (sd == 0) table[, 2:3] <- trends[, 2:4] <- NA
  ratios <- exp(table)[seq_len(3 * log), , drop = FALSE]
  list(
    n = nrow(d), n_dropped = nrow(all) - nrow(d), n_subjects = n, sd = sd,
    n_outside = sum(difference < table[2, 1] | difference > table[3, 1]), ccc = ccc[1], ccc_ci_low = ccc[2], ccc_ci_high = ccc[3],
    ccc_interval = interval,
    table.estimate = table[, 1], table.ci_low = table[, 2], table.ci_high = table[, 3],
    ratios.quantity = c("bias", "lower_limit", "upper_limit")[seq_len(3 * log)], ratios.estimate = ratios[, 1],
    ratios.ci_low = ratios[, 2], ratios.ci_high = ratios[, 3], trends.estimate = trends[, 1], trends.ci_low = trends[, 2],
    trends.ci_high = trends[, 3], trends.p_value = trends[, 4], original = original[1:4]
  )
}
