function(ref, test, ..., intersection = NULL, direction = "auto", return.first = TRUE, freq = NULL,
         positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  r <- UncertainInterval::ui.nonpar(d$ref, d$test, ..., intersection = intersection, direction = direction,
    return.first = return.first)
  if (direction == "auto") direction <- if (mean(d$test[d$ref == 0]) > mean(d$test[d$ref == 1])) ">" else "<"
  rows <- rbind(r)
  rows <- rows[!is.na(rows[, 1]), , drop = FALSE]
  # R passes the bounds through 15-digit text, which can move them off the scores that they name.
  scores <- sort(unique(d$test))
  rows[, 1:2] <- scores[findInterval(rows[, 1:2], c(-Inf, (scores[-1] + scores[-length(scores)]) / 2))]
  columns <- list(lower = rows[, 1], upper = rows[, 2], fn = rows[, 3], tp = rows[, 4], tn = rows[, 5],
    fp = rows[, 6], ui_se = rows[, 7], ui_sp = rows[, 8])
  if (length(r) == 9 && is.null(dim(r))) intersection <- r[9]
  if (is.null(intersection)) intersection <- rev(UncertainInterval::get.intersection(d$ref, d$test))[1]
  best <- lapply(columns, function(column) column[1])
  c(d$people, best, candidates = columns, three_way(d, best$lower, best$upper, direction, intersection),
    list(original = r, direction = direction, intersection = intersection))
}
