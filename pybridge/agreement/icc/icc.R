function(x, ..., lmer = TRUE) {
  r <- psych::ICC(as.data.frame(x), ..., lmer = lmer)
  t <- r$results
  c(
    list(
      n_subjects = r$n.obs, n_raters = r$n.judge, table.icc = t$ICC, table.f = t$F, table.df1 = t$df1,
      table.df2 = t$df2, table.p_value = t$p, table.ci_low = t$`lower bound`, table.ci_high = t$`upper bound`,
      variances.mean_square = r$stats["MS", ]
    ),
    if (lmer) list(variances.variance = r$lme$variance[1:3])
  )
}
