function(a, b, freq = NULL, n.obs = NULL, weights = NULL, levels = NULL, ..., interval = "auto", alpha = 0.05) {
  if (is.null(freq)) freq <- rep(1, length(a))
  if (!is.null(n.obs)) freq <- round(freq / sum(freq) * n.obs)
  kept <- !is.na(a) & !is.na(b) & freq > 0
  scale <- weighted_scale(list(a[kept], b[kept]), weights, levels = levels, ...)
  counts <- cross_counts(scale$ratings[[1]], scale$ratings[[2]], freq[kept])
  found <- table_kappa(counts, scale$w, alpha, interval)
  plain <- if (is.character(weights) && is.null(levels) && is.numeric(a) && is.numeric(b)) weights
  r <- psych_kappa(counts, scale$w, alpha, plain)
  if (!is.null(r)) {
    found[c("kappa", "std_error")] <- list(r$weighted.kappa, sqrt(r$var.weighted))
    if (found$interval == "wald") found[c("ci_low", "ci_high")] <- as.list(r$confid[2, c(1, 3)])
  }
  c(found, table_gwet(counts, scale$w, alpha, interval == "wald"), crosstab_fields(scale, counts = counts, weights = scale$w),
    list(test = found$kappa_test, n_dropped = sum(freq[!kept]), original = r))
}
