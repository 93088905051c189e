function(ref, test, threshold, threshold.upper, ..., tests = TRUE, alpha = 0.05, freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  cuts <- sort(c(threshold, threshold.upper))
  r <- UncertainInterval::quality.threshold.uncertain(d$ref, d$test, cuts[1], cuts[2], ..., tests = tests)
  inside <- d$test >= cuts[1] & d$test <= cuts[2]
  c(
    d$people,
    list(original = r, direction = r$direction, intersection = r$intersection, threshold = cuts[1],
      threshold_upper = cuts[2]),
    quality_indices(r$indices, r$table[1:2, 1], r$table[1:2, 2], alpha),
    if (tests) list(
      chi_square.chi2 = r$X2[, "X2"], chi_square.df = r$X2[, "df"], chi_square.p_value = r$X2[, "p"],
      mean_controls = r$t.test[1], mean_cases = r$t.test[2], t = r$t.test[3], t_df = r$t.test[4],
      t_p_value = r$t.test[5]
    ) else list(
      mean_controls = mean(d$test[inside & d$ref == 0]), mean_cases = mean(d$test[inside & d$ref == 1]),
      chi_square.chi2 = rep(NA, 3), chi_square.df = rep(1, 3), chi_square.p_value = rep(NA, 3), t = NA, t_df = NA,
      t_p_value = NA
    )
  )
}
