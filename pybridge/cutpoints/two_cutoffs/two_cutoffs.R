function(ref, test, sensitivity = 0.95, specificity = 0.95, confidence.level = 0.95, direction = "auto", freq = NULL,
         positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  directed <- direction != "auto" ||
    isTRUE(stats::wilcox.test(d$test ~ d$ref, exact = FALSE, correct = FALSE)$p.value < 0.05)
  direction <- area(d$ref, d$test, direction)$direction
  sign <- if (direction == "<") 1 else -1
  x <- sign * d$test
  n <- c(sum(d$ref == 1), sum(d$ref == 0))
  shares <- c(sensitivity, specificity)
  risk <- 1 - sqrt(confidence.level)
  # The rule that calls at most errors[1] cases negative and errors[2] controls positive; -1 decides nobody.
  rule <- function(errors) {
    ends <- c(c(NA, sort(x[d$ref == 1]))[errors[1] + 2], c(NA, sort(x[d$ref == 0], decreasing = TRUE))[errors[2] + 2])
    crossed <- isTRUE(ends[1] > ends[2])
    if (crossed) {
      between <- sort(unique(x[x > ends[2] & x <= ends[1]]))
      ends[] <- between[(length(between) + 1) %/% 2]
    }
    if (sign < 0) ends <- -rev(ends)
    counts <- three_way(d, ends[1], ends[2], direction, inclusive = !crossed)
    c(counts, list(lower = ends[1], upper = ends[2], confidence = prod(1 - stats::pbinom(errors, n, 1 - shares)),
      share_uncertain = (counts$counts.controls[2] + counts$counts.cases[2]) / sum(n)))
  }
  most_errors <- function(n, share) if (directed) sum(stats::pbinom(0:n, n, 1 - share) <= risk) - 1 else -1
  guaranteed <- rule(mapply(most_errors, n, shares))
  plain <- rule(n - ceiling(n * shares - 1e-9))
  needed <- ceiling(log(risk) / log(shares))
  columns <- c("lower", "upper", "share_uncertain", "confidence")
  c(
    d$people, guaranteed[c("lower", "upper", "counts.controls", "counts.cases", "decide")],
    list(direction = direction, sensitivity = sensitivity, specificity = specificity,
      confidence_level = confidence.level, cases_needed = needed[1], controls_needed = needed[2]),
    cost = Map(c, guaranteed[columns], plain[columns])
  )
}
