# What changes in RPV's result if its zones must run negative, uncertain, positive: nothing, where they do.
function(d, found, extend = TRUE, preselected.thresholds = NULL, ...) {
  scale <- found$values.score
  half <- unname(found$roll_length) %/% 2
  middle <- pmin(pmax(scale, min(scale) + half), max(scale) - half)
  near <- function(x) findInterval(middle + half, sort(x)) - findInterval(middle - half - 1, sort(x))
  weigh <- function(class, prior) near(d$test[d$ref == class]) * (extend | middle == scale) * prior * sum(d$ref != class)
  prior <- switch(found$decision_use, posttest.probability = found$pretest_prob, predictive.value = found$prevalence, 0.5)
  against <- weigh(0, 1 - unname(prior))
  support <- weigh(1, unname(prior))
  odds <- unname(found$decision_odds)
  beyond <- function(a, b) a > odds * b * (1 + 1e-14)
  own <- ifelse(beyond(support, against), 3, ifelse(odds < 1 | beyond(against, support), 1, ifelse(support > 0, 2, NA)))
  steps <- diff(own[!is.na(own)])
  one_way <- (all(steps >= 0) || all(steps <= 0)) && !anyNA(own[c(1, length(own))]) && all(diff(which(own == 2)) == 1)
  if (one_way || !is.null(preselected.thresholds)) return(list())
  turn <- if (area(d$ref, d$test)$direction == "<") identity else rev
  zone <- turn(ordered_decisions(turn(against), turn(support), odds))
  ends <- sapply(1:3, function(z) if (z %in% zone) range(scale[zone == z]) else c(NA, NA))
  used <- 1:3 %in% zone
  controls <- tabulate(zone[match(d$test[d$ref == 0], scale)], 3)
  cases <- tabulate(zone[match(d$test[d$ref == 1], scale)], 3)
  n <- controls + cases
  list(
    lower = ends[1, 2], upper = ends[2, 2], counts.controls = controls, counts.cases = cases,
    ranges.decision = c("negative", "uncertain", "positive")[used], ranges.lower = ends[1, used],
    ranges.upper = ends[2, used], summary.n = n, summary.share = n / sum(n),
    summary.correct = c(controls[1], NA, cases[3]) / n, summary.share_of_controls = controls / sum(controls),
    summary.share_of_cases = cases / sum(cases), summary.odds = c(controls[1] / cases[1], cases[2:3] / controls[2:3])
  )
}
