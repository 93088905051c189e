function(x, scheme, k, w = kappa_weights(scheme, k)) {
  pairs <- apply(utils::combn(ncol(x), 2), 2, function(j) {
    counts <- matrix(tabulate(x[, j[1]] + (x[, j[2]] - 1) * nrow(w), length(w)), nrow(w))
    c(sum(counts), if (sum(counts) > 0) psych::cohen.kappa(counts, w = w)$weighted.kappa else NA)
  })
  fleiss <- if (any(stats::complete.cases(x))) irr::kappam.fleiss(as.data.frame(x))$value else NA
  list(pairs.n = pairs[1, ], pairs.kappa = pairs[2, ], light_kappa = mean(pairs[2, ]), fleiss_kappa = fleiss)
}
