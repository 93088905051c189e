# Proportions with Wilson's intervals, and with exact ones where fewer than five people have either outcome.
function(hits, people, alpha = 0.05, interval = "auto") {
  exact <- interval == "auto" & pmin(hits, people - hits) < 5 - 1e-9
  limits <- mapply(function(x, n, exact) {
    if (exact) return(stats::qbeta(c(alpha / 2, 1 - alpha / 2), x + 0:1, n - x + 1:0))
    if (n == 0) return(c(NA, NA))
    suppressWarnings(stats::prop.test(x, n, conf.level = 1 - alpha, correct = FALSE))$conf.int
  }, hits, people, exact)
  list2DF(list(
    estimate = unname(hits / people), ci_low = limits[1, ], ci_high = limits[2, ],
    interval = ifelse(exact, "Clopper-Pearson", "Wilson")
  ))
}
