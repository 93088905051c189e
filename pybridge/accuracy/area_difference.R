# The area of one pROC curve minus that of another. Where DeLong's test needs its correction, the interval is
# recovered from those of the two areas.
function(first, second, paired, alpha = 0.05, interval = "auto") {
  difference <- as.numeric(first$auc) - as.numeric(second$auc)
  if (min(lengths(c(first[c("controls", "cases")], second[c("controls", "cases")]))) < 2) {
    return(list(difference = difference, std_error = NA, ci_low = NA, ci_high = NA, z = NA, p_value = NA, method = "DeLong"))
  }
  test <- equal_areas(list(first, second), paired, interval)
  std_error <- sqrt(drop(test$total))
  r <- if (test$df == 0 || is.infinite(test$chi_square)) { # without variance, pROC has no test
    list(statistic = if (test$df == 0) 0 else sign(difference) * Inf, p.value = test$p_value, conf.int = rep(difference, 2))
  } else {
    suppressWarnings(suppressMessages(
      pROC::roc.test(first, second, method = "delong", paired = paired, conf.level = 1 - alpha)
    ))
  }
  limits <- r$conf.int
  if (is.null(limits)) limits <- difference + c(-1, 1) * stats::qt(1 - alpha / 2, r$parameter) * std_error
  if (test$method != "DeLong") {
    margins <- sapply(list(first, second), function(curve) {
      own <- auc_limits(curve, alpha, "newcombe")
      area <- as.numeric(curve$auc)
      few <- min(length(curve$controls), length(curve$cases)) * area * (1 - area) < 5 - 1e-9
      if (few) abs(c(own$ci_low, own$ci_high) - area) else rep(stats::qt(1 - alpha / 2, test$error_df) * own$std_error, 2)
    })
    a <- margins[, 1]
    b <- rev(margins[, 2])
    apart <- if (all(test$errors > 0)) max(std_error^2 - diff(test$errors)^2, 0) / prod(test$errors) else 2 # 2 (1 - r)
    reach <- sqrt((a - b)^2 + apart * a * b)
    limits <- pmin(pmax(difference + c(-1, 1) * reach, -1), 1)
    r$p.value <- test$p_value
  }
  list(
    difference = difference, std_error = std_error, ci_low = limits[1], ci_high = limits[2], z = unname(r$statistic),
    p_value = r$p.value, method = test$method
  )
}
