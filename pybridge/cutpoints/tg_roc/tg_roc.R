function(ref, test, ..., model = "none") {
  r <- UncertainInterval::TG.ROC(ref, test, ..., model = model)[c("L", "U")]
  # R passes observed bounds through 15-digit text, which can move them off the scores that they name.
  if (model == "none") r <- sapply(r, function(x) test[which.min(abs(test - x))][1])
  list(lower = r[1], upper = r[2], direction = if (mean(test[ref == 0]) > mean(test[ref == 1])) ">" else "<")
}
