function(ref, test, ...) {
  r <- UncertainInterval::TG.ROC(ref, test, ...)
  list(lower = r["L"], upper = r["U"], direction = if (mean(test[ref == 0]) > mean(test[ref == 1])) ">" else "<")
}
