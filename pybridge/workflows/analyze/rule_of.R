# From a method's result, the function that decides a score, the zones that it has, and its direction.
function(found, d) {
  scores <- sort(unique(d$test))
  # Between two scores of a scale the decision is that which is not uncertain, or else the negative one.
  stepwise <- function(scale, zone) {
    left <- zone[-length(zone)]
    between <- ifelse(left == 2, zone[-1], ifelse(zone[-1] == 2, left, pmin(left, zone[-1])))
    piecewise(scale, c(zone[1], rbind(zone, c(between, zone[length(zone)]))))
  }
  if (!is.null(found$ranges.decision)) {
    scores <- found$values.score
    zone <- rep(NA, length(scores))
    for (i in seq_along(found$ranges.decision)) {
      within <- scores >= found$ranges.lower[i] & scores <= found$ranges.upper[i]
      zone[within] <- match(found$ranges.decision[i], c("negative", "uncertain", "positive"))
    }
    # A score without data takes its neighbours' decision if they agree, and is else uncertain.
    known <- which(!is.na(zone))
    beside <- function(step) c(2, zone[known], 2)[findInterval(seq_along(zone), known) + step]
    zone <- ifelse(!is.na(zone), zone, ifelse(beside(1) == beside(2), beside(1), 2))
    found$decide <- stepwise(scores, zone)
    found$direction <- if (zone[1] > zone[length(zone)]) ">" else "<"
  } else if (!is.null(found[["threshold"]])) {
    found$decide <- three_way(d, NA, NA, found$direction, found$threshold)$decide
    found$lower <- found$upper <- NA
  } else if (is.null(found$decide)) {
    zone <- rep(1:3, found$counts.controls + found$counts.cases)
    found$decide <- stepwise(scores, zone[match(scores, sort(d$test, decreasing = found$direction == ">"))])
  }
  bounds <- unname(c(found$lower, found$upper))
  list(
    lower = bounds[1], upper = bounds[2], direction = found$direction, threshold = found[["threshold"]],
    transformed = !is.null(found$box_cox),
    decide = found$decide, possible = unique(found$decide(stats::na.omit(c(-1e308, 1e308, scores, mean(bounds)))))
  )
}
