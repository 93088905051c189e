function(ref, test, decision.odds = 2, direction = "auto", freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  a <- area(d$ref, d$test, direction)
  x <- if (a$direction == "<") d$test else -d$test
  n0 <- as.numeric(sum(d$ref == 0))
  n1 <- as.numeric(sum(d$ref == 1))
  # Each person's rank in thousandths, from 0 to 999, with both classes weighing the same.
  twice_below <- function(class) findInterval(x, sort(class)) + findInterval(x, sort(class), left.open = TRUE)
  step <- (1000 * (twice_below(x[d$ref == 0]) * n1 + twice_below(x[d$ref == 1]) * n0)) %/% (4 * n0 * n1)
  reach <- floor(1000 * sqrt(1 - a$auc) * (4 * n0 * n1 / (n0 + n1))^-0.2)
  near <- function(class) findInterval(0:999 + reach, sort(class)) - findInterval(0:999 - reach - 1, sort(class))
  zone <- ordered_decisions(near(step[d$ref == 0]) * n1, near(step[d$ref == 1]) * n0, decision.odds)[step + 1]
  bounds <- if (any(zone == 2)) range(d$test[zone == 2]) else c(NA, NA)
  c(d$people, list(
    lower = bounds[1], upper = bounds[2], direction = a$direction, decision_odds = decision.odds, window = reach / 1000,
    counts.controls = tabulate(zone[d$ref == 0], 3), counts.cases = tabulate(zone[d$ref == 1], 3)
  ))
}
