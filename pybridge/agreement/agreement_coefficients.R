# Gwet's estimates and standard errors, with intervals. `x` has a row for each `people` subjects, and positions among the
# categories. Returns a row per coefficient: the estimate, its standard error and its limits.
function(x, people, w, alpha, wald, names = c("percent", "fleiss", "conger", "gwet", "krippendorff", "brennan_prediger")) {
  w <- (w + t(w)) / 2
  q <- nrow(w)
  one <- function(name) {
    if (name == "krippendorff") {
      kept <- rowSums(!is.na(x)) > 1
      x <- x[kept, , drop = FALSE]
      people <- people[kept]
    }
    n <- sum(people)
    average <- function(values) sum(people * values) / n
    rated <- !is.na(x)
    r <- matrix(vapply(seq_len(q), function(k) rowSums(x == k, na.rm = TRUE), numeric(nrow(x))), ncol = q)
    m <- rowSums(r)
    n2 <- sum(people[m > 1])
    d <- rowSums(r * (r %*% (1 - w))) / pmax(m * (m - 1), 1) # the share of a subject's pairs that disagree
    # The weight of a subject in the observed disagreement, and in the categories' shares.
    u <- if (name == "krippendorff") m / average(m) else (m > 1) * n / n2
    v <- if (name == "krippendorff") u else rep(1, nrow(x))
    observed <- average(u * d)
    shares <- colSums(people * v * r / m) / n
    b <- rated * v / m / n
    if (name %in% c("fleiss", "krippendorff")) {
      expected <- drop(shares %*% (1 - w) %*% shares)
      pull <- 2 * v * (drop(r %*% (1 - w) %*% shares) / m - expected)
    } else if (name == "conger") {
      k <- ncol(x)
      totals <- colSums(people * rated)
      own <- matrix(vapply(seq_len(q), function(c) colSums(people * (x == c), na.rm = TRUE), numeric(k)), k) / totals
      against <- t(colSums(own) - t(own)) %*% (1 - w) / (k * (k - 1))
      expected <- sum(against * own)
      pull <- 2 * n * Reduce(`+`, lapply(seq_len(k), function(g) {
        ifelse(rated[, g], against[g, x[, g]] - sum(against[g, ] * own[g, ]), 0) / totals[g]
      }))
      b <- t(t(rated) / totals) / k
    } else if (name == "gwet") {
      chance <- sum(w) / (q * (q - 1)) * sum(shares * (1 - shares))
      expected <- 1 - chance
      pull <- -2 * (sum(w) / (q * (q - 1)) * drop(r %*% (1 - shares)) / m - chance)
    } else {
      expected <- if (name == "percent") 1 else 1 - mean(w)
      pull <- 0
    }
    if (!isTRUE(expected > 1e-15)) return(rep(NA, 4))
    corrected <- observed * (1 - if (name == "krippendorff") 1 / sum(people * m) else 0)
    estimate <- 1 - corrected / expected
    if (n2 < 2) return(c(estimate, NA, NA, NA))
    variance <- function(values) average(values^2) / (n - 1)
    linear <- if (name == "krippendorff") u * d - observed - (u - 1) * corrected else u * (d - expected) + expected - observed
    error <- sqrt(variance(linear - observed / expected * pull)) / expected
    if (wald) {
      limits <- pmin(1, pmax(min(-1, estimate), estimate + stats::qt(alpha / 2, n - 1) * c(1, -1) * error))
    } else {
      fitted <- name %in% c("fleiss", "conger", "krippendorff")
      cost <- if (all(w == 1)) 1 - diag(2) else 1 - w
      p <- if (fitted) shares else rep(1 / nrow(cost), nrow(cost))
      a <- rated * u / m / n
      limits <- score_limits(corrected, expected, function(ratio) variance(u * (d - observed) - ratio * pull), cost, p, p,
        fitted, n2, function(ratio) sum(people * (a - ratio * b)^2), sum(people * (u / n)^2 / pmax(choose(m, 2), 1)), alpha)
    }
    c(estimate, error, if (name == "percent") pmax(limits, 0) else limits)
  }
  t(vapply(names, function(name) as.numeric(one(name)), numeric(4)))
}
