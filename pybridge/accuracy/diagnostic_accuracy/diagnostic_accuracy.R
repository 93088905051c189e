function(ref = NULL, test = NULL, threshold = NULL, direction = NULL, test.positive = NULL, tp = NULL, fp = NULL,
         fn = NULL, tn = NULL, prevalence = NULL, interval = "auto", alpha = 0.05, freq = NULL, positive = NULL) {
  if (is.null(ref)) {
    cells <- c(tp, fp, fn, tn)
    people <- list(n = sum(cells), n_dropped = 0, n_cases = tp + fn)
  } else {
    result <- is_positive(test, threshold, direction, test.positive, positive)
    d <- complete_sample(ref, test = result, freq = freq, positive = positive)
    cells <- as.double(tabulate(4 - d$ref - 2 * d$test, 4)) # integers overflow in epi.tests
    people <- d$people
  }
  r <- epiR::epi.tests(cells, method = "wilson", conf.level = 1 - alpha)
  rows <- c(
    prevalence = "tp", sensitivity = "se", specificity = "sp", ppv = "pv.pos", npv = "pv.neg", lr_positive = "lr.pos",
    lr_negative = "lr.neg", dor = "diag.or", accuracy = "diag.ac"
  )
  found <- r$detail[match(rows, r$detail$statistic), ]
  table <- data.frame(
    estimate = found$est, ci_low = found$lower, ci_high = found$upper,
    interval = rep(c("Wilson", "log", "Wilson"), c(5, 3, 1)), row.names = names(rows)
  )
  cases <- cells[c(1, 3)]
  controls <- cells[c(2, 4)]
  # Where a cell is small, epiR's intervals cover too seldom, and those that hold take their place.
  if (interval == "auto" && min(cells) < 5) {
    hits <- c(sum(cases), cases[1], controls[2], cases[1], controls[2], cases[1] + controls[2])
    among <- c(sum(cells), sum(cases), sum(controls), cases + controls, sum(cells))
    own <- rbind(share_intervals(hits, among, alpha), likelihood_ratios(cases, controls, alpha))
    other <- own$interval %in% c("Clopper-Pearson", "MOVER")
    table[c(1:5, 9, 6:7)[other], -1] <- own[other, -1]
  }
  if (interval == "auto" && min(cells) == 0) {
    half <- cells + 0.5
    limits <- exp(sum(log(half) * c(1, -1, -1, 1)) + c(-1, 1) * stats::qnorm(1 - alpha / 2) * sqrt(sum(1 / half)))
    open <- c(cells[1] * cells[4], cells[2] * cells[3]) == 0
    table["dor", -1] <- c(as.list(ifelse(open, c(0, Inf), limits)), "log, adjusted")
  }
  if (!is.null(prevalence)) {
    after <- post_test(table[c("lr_positive", "lr_negative"), ], prevalence)
    after[2, 1:3] <- 1 - after[2, c(1, 3, 2)]
    table[c("ppv_at_prevalence", "npv_at_prevalence"), ] <- after
  }
  c(people, list(original = r, counts.cases = cases, counts.controls = controls, table.index = rownames(table)), table = table)
}
