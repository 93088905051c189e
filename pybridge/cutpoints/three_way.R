# The controls and cases whom an interval calls negative, uncertain and positive. Nobody is decided beyond a bound that
# is NA. Without any bound, or with crossed ones, there is one cut at `centre`, which is itself positive.
function(d, lower, upper, direction, centre = (lower + upper) / 2, inclusive = TRUE) {
  below <- if (inclusive) d$test < lower else d$test <= lower
  above <- if (inclusive) d$test > upper else d$test >= upper
  zone <- 2 - (below %in% TRUE) + (above %in% TRUE)
  if (direction == ">") zone <- 4 - zone
  crossed <- isTRUE(lower > upper || (lower == upper && !inclusive))
  if (crossed || (is.na(lower) && is.na(upper) && !is.na(centre))) {
    zone <- ifelse(if (direction == "<") d$test >= centre else d$test <= centre, 3, 1)
  }
  list(counts.controls = tabulate(zone[d$ref == 0], 3), counts.cases = tabulate(zone[d$ref == 1], 3))
}
