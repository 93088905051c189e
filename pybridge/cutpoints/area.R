# The AUC, in the direction given or else in that which makes it at least one half. The means settle exactly one half.
function(ref, test, direction = "auto") {
  n1 <- as.numeric(sum(ref))
  pairs <- n1 * sum(ref == 0)
  wins <- sum(rank(test)[ref == 1]) - n1 * (n1 + 1) / 2
  lead <- if (2 * wins == pairs) mean(test[ref == 1]) - mean(test[ref == 0]) else 2 * wins - pairs
  if (direction == "auto") direction <- if (lead >= 0) "<" else ">"
  list(direction = direction, auc = (if (direction == "<") wins else pairs - wins) / pairs)
}
