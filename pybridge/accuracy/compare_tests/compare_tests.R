function(ref, a, b, threshold = NULL, direction = NULL, test.positive = NULL, threshold.b = threshold,
         direction.b = direction, test.positive.b = test.positive, alpha = 0.05, freq = NULL, positive = NULL) {
  d <- complete_sample(ref,
    a = is_positive(a, threshold, direction, test.positive, positive),
    b = is_positive(b, threshold.b, direction.b, test.positive.b, positive), freq = freq, positive = positive
  )
  # The eight kinds of people, and the same with one more wherever the tests disagree.
  kinds <- expand.grid(b = 1:0, a = 1:0, ref = 1:0)
  people <- tabulate(8 - d$b - 2 * d$a - 4 * d$ref, 8)
  adjusted <- people + (kinds$a != kinds$b)
  # Each index is the share for whom a test is right, among some people.
  right <- cbind(kinds$a, kinds$b) == kinds$ref
  index <- function(among, p_value) {
    own <- share_intervals(colSums(people * among * right), colSums(people * among), alpha)
    difference <- own$estimate[1] - own$estimate[2]
    size <- colSums(adjusted * among)
    shares <- colSums(adjusted * among * right) / size
    influence <- (among * sweep(right, 2, shares)) %*% (c(1, -1) / size)
    limits <- shares[1] - shares[2] + c(-1, 1) * stats::qnorm(1 - alpha / 2) * sqrt(sum(adjusted * influence^2))
    c(
      a = own$estimate[1], b = own$estimate[2], difference = difference, ci_low = min(max(limits[1], -1), difference),
      ci_high = max(min(limits[2], 1), difference), p_value = if (is.na(difference)) NA else p_value(among, difference),
      a_ci_low = own$ci_low[1], a_ci_high = own$ci_high[1], b_ci_low = own$ci_low[2], b_ci_high = own$ci_high[2]
    )
  }
  mcnemar <- function(among, difference) {
    only <- colSums(people * among * right * !right[, 2:1])
    if (sum(only) == 0) 1 else stats::binom.test(only)$p.value
  }
  kosinski <- function(among, difference) {
    size <- colSums(people * among)
    pooled <- sum(people * among * right) / sum(size)
    both <- sum(people * among[, 1] * among[, 2] * (right[, 1] - pooled)^2) / sum(size)
    if (difference == 0) return(1)
    stats::pchisq(difference^2 / max((pooled * (1 - pooled) - 2 * both) * sum(1 / size), 0), 1, lower.tail = FALSE)
  }
  table <- as.data.frame(rbind(
    sensitivity = index(cbind(kinds$ref, kinds$ref), mcnemar), specificity = index(1 - cbind(kinds$ref, kinds$ref), mcnemar),
    ppv = index(cbind(kinds$a, kinds$b), kosinski), npv = index(1 - cbind(kinds$a, kinds$b), kosinski)
  ))
  c(d$people, list(original = table, counts.cases = people[1:4], counts.controls = people[5:8]), table = table)
}
