function(ref, test, Se.criterion = 0.9, Sp.criterion = 0.9, model = "none", freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  r <- UncertainInterval::TG.ROC(d$ref, d$test, Se.criterion, Sp.criterion, model)
  ends <- r[c("L", "U")]
  # R passes observed bounds through 15-digit text, which can move them off the scores that they name.
  if (model == "none") ends <- sapply(ends, function(x) d$test[which.min(abs(d$test - x))][1])
  direction <- if (mean(d$test[d$ref == 0]) > mean(d$test[d$ref == 1])) ">" else "<"
  c(d$people, three_way(d, ends[[1]], ends[[2]], direction, inclusive = FALSE),
    list(original = r, lower = ends[1], upper = ends[2], direction = direction, se_criterion = Se.criterion,
      sp_criterion = Sp.criterion, model = model))
}
