# A user's column, from its numbers or its positions among the levels.
function(values, kind, levels, labels) {
  values[is.nan(values)] <- NA
  x <- switch(kind, numeric = values, logical = as.logical(values), character = levels[values],
    factor(values, seq_along(levels), levels, ordered = kind == "ordered"))
  if (length(labels)) attr(x, "labels") <- labels
  x
}
