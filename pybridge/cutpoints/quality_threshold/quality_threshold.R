function(ref, test, threshold, threshold.upper = NULL, ..., model, alpha = 0.05, freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  cuts <- sort(c(threshold, threshold.upper))
  # The model only chooses which check of the scores R makes.
  model <- if (all(d$test == round(d$test))) "ordinal" else "kernel"
  r <- UncertainInterval::quality.threshold(d$ref, d$test, cuts[1], if (length(cuts) > 1) cuts[2], model = model, ...)
  cells <- if (is.null(threshold.upper)) rbind(r$table[1, ], 0, r$table[2, ]) else r$table
  c(d$people, list(original = r, direction = r$direction, threshold = cuts[1], threshold_upper = cuts[2]),
    quality_indices(r$indices, cells[1:3, 1], cells[1:3, 2], alpha))
}
