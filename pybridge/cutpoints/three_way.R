# The controls and cases whom an interval calls negative, uncertain and positive, and in `decide` the rule that gives a
# score 1, 2 or 3. Nobody is decided beyond a bound that is NA. Without any bound, or with crossed ones, there is one
# cut at `centre`, which is itself positive.
function(d, lower, upper, direction, centre = (lower + upper) / 2, inclusive = TRUE) {
  crossed <- isTRUE(lower > upper || (lower == upper && !inclusive))
  single <- crossed || (is.na(lower) && is.na(upper) && !is.na(centre))
  decide <- function(x) {
    if (single) return(ifelse(if (direction == "<") x >= centre else x <= centre, 3, 1))
    below <- if (inclusive) x < lower else x <= lower
    above <- if (inclusive) x > upper else x >= upper
    zone <- 2 - (below %in% TRUE) + (above %in% TRUE)
    if (direction == ">") 4 - zone else zone
  }
  zone <- decide(d$test)
  list(counts.controls = tabulate(zone[d$ref == 0], 3), counts.cases = tabulate(zone[d$ref == 1], 3), decide = decide)
}
