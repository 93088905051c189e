function(..., tests = TRUE) {
  r <- UncertainInterval::quality.threshold.uncertain(..., tests = tests)
  i <- r$indices
  c(
    list(
      direction = r$direction, intersection = r$intersection,
      counts.controls = r$table[1:2, 1], counts.cases = r$table[1:2, 2],
      prevalence = i[1], accuracy = i[2], balance = i[3], specificity = i[4], sensitivity = i[5], npv = i[6],
      ppv = i[7], snpv = i[8], sppv = i[9], lr_negative = i[10], lr_positive = i[11], auc = i[12]
    ),
    if (tests) list(
      chi_square.chi2 = r$X2[, "X2"], chi_square.df = r$X2[, "df"], chi_square.p_value = r$X2[, "p"],
      mean_controls = r$t.test[1], mean_cases = r$t.test[2], t = r$t.test[3], t_df = r$t.test[4],
      t_p_value = r$t.test[5]
    )
  )
}
