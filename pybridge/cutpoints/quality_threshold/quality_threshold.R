function(ref, test, threshold, threshold.upper = NULL, ...) {
  # The model only chooses which check of the scores R makes.
  model <- if (all(test == round(test))) "ordinal" else "kernel"
  r <- UncertainInterval::quality.threshold(ref, test, threshold, threshold.upper, model = model, ...)
  cells <- if (is.null(threshold.upper)) rbind(r$table[1, ], 0, r$table[2, ]) else r$table
  i <- r$indices
  list(
    direction = r$direction, counts.controls = cells[1:3, 1], counts.cases = cells[1:3, 2],
    prevalence = i[1], accuracy = i[2], balance = i[3], specificity = i[4], sensitivity = i[5], npv = i[6],
    ppv = i[7], snpv = i[8], sppv = i[9], lr_negative = i[10], lr_positive = i[11], auc = i[12]
  )
}
