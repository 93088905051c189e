# Proportions with Wilson's intervals.
function(successes, trials, alpha = 0.05) {
  limits <- mapply(function(x, n) {
    if (n == 0) return(c(NA, NA))
    suppressWarnings(stats::prop.test(x, n, conf.level = 1 - alpha, correct = FALSE))$conf.int
  }, successes, trials)
  list(estimate = unname(successes / trials), ci_low = limits[1, ], ci_high = limits[2, ])
}
