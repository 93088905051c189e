function(ref, a, b, direction = "auto", alpha = 0.05) {
  curve <- function(x) pROC::roc(ref, x, levels = c(0, 1), direction = direction, quiet = TRUE)
  first <- curve(a)
  second <- curve(b)
  directions <- c(first$direction, second$direction)
  # DeLong's test in pROC is meant for curves of one direction, so the other marker is negated.
  if (directions[1] != directions[2]) {
    second <- pROC::roc(ref, -b, levels = c(0, 1), direction = directions[1], quiet = TRUE)
  }
  r <- pROC::roc.test(first, second, method = "delong", paired = TRUE, conf.level = 1 - alpha)
  list(
    auc_a = r$estimate[1], auc_b = r$estimate[2], difference = r$estimate[1] - r$estimate[2], z = r$statistic,
    p_value = r$p.value, ci_low = r$conf.int[1], ci_high = r$conf.int[2], direction_a = directions[1],
    direction_b = directions[2]
  )
}
