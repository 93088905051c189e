function(ref, a, b, direction = "auto", interval = "auto", alpha = 0.05, freq = NULL, positive = NULL) {
  d <- complete_sample(ref, a = a, b = b, freq = freq, positive = positive)
  first <- roc_curve(d$ref, d$a, direction)
  second <- roc_curve(d$ref, d$b, direction)
  c(
    d$people, area_difference(first, second, TRUE, alpha, interval),
    list(auc_a = first$auc, auc_b = second$auc, direction_a = first$side, direction_b = second$side)
  )
}
