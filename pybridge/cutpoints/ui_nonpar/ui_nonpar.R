function(ref, test, ..., intersection = NULL, direction = "auto", return.first = TRUE) {
  r <- UncertainInterval::ui.nonpar(ref, test, ..., intersection = intersection, direction = direction,
    return.first = return.first)
  if (direction == "auto") direction <- if (mean(test[ref == 0]) > mean(test[ref == 1])) ">" else "<"
  rows <- rbind(r)
  rows <- rows[!is.na(rows[, 1]), , drop = FALSE]
  # R passes the bounds through 15-digit text, which can move them off the scores that they name.
  scores <- sort(unique(test))
  rows[, 1:2] <- scores[findInterval(rows[, 1:2], c(-Inf, (scores[-1] + scores[-length(scores)]) / 2))]
  columns <- list(lower = rows[, 1], upper = rows[, 2], fn = rows[, 3], tp = rows[, 4], tn = rows[, 5],
    fp = rows[, 6], ui_se = rows[, 7], ui_sp = rows[, 8])
  c(
    lapply(columns, function(column) column[1]), candidates = columns, list(direction = direction),
    if (length(r) == 9 && is.null(dim(r))) list(intersection = r[9])
  )
}
