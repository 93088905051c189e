# Kappa of a table of counts, by the delta method. With `one.scale`, its rows and columns are the same categories.
function(counts, w, alpha = 0.05, interval = "auto", one.scale = TRUE) {
  n <- sum(counts)
  p <- counts / n
  cost <- 1 - w
  rows <- rowSums(p)
  columns <- colSums(p)
  observed <- sum(p * cost)
  expected <- drop(rows %*% cost %*% columns)
  pull <- outer(drop(cost %*% columns), drop(rows %*% cost), "+") - 2 * expected
  variance <- function(p, ratio) sum(p * (cost - sum(p * cost) - ratio * pull)^2)
  error <- function(p, ratio) if (variance(p, ratio) > 1e-24) sqrt(variance(p, ratio) / n) / expected else 0
  if (interval == "auto") {
    agreeing <- counts * (w == 1)
    seen <- cost[counts > 0 & cost > 0]
    enough <- sum(agreeing) - max(agreeing) >= 5 && length(seen) > 0 &&
      sum(counts * cost)^2 / sum(counts * cost^2) > (if (diff(range(seen)) > 1e-9) 20 else 10) - 1e-9
    interval <- if (enough) "wald" else "score"
  }
  kappa <- std_error <- z <- NA
  limits <- c(NA, NA)
  kappa_test <- "none"
  if (isTRUE(expected > 0)) {
    kappa <- 1 - observed / expected
    std_error <- error(p, observed / expected)
    chance <- outer(rows, columns)
    if (error(chance, 1) > 0) {
      skewness <- sum(chance * (cost - expected - pull)^3) / variance(chance, 1)^1.5 / sqrt(n)
      kappa_test <- if (abs(skewness) > 1 + 1e-9) "continuity corrected" else "normal"
      correction <- (kappa_test != "normal") * max(cost[chance > 0]) / (n * expected)
      z <- sign(kappa) * max(abs(kappa) - correction, 0) / error(chance, 1)
    }
    shares <- if (one.scale) rep(list((rows + columns) / 2), 2) else list(rows, columns)
    limits <- if (interval == "wald") {
      pmin(1, pmax(min(-1, kappa), kappa + stats::qnorm(alpha / 2) * c(1, -1) * std_error))
    } else {
      score_limits(observed, expected, function(ratio) variance(p, ratio) / max(n - 1, 1), cost, shares[[1]], shares[[2]],
        TRUE, n, function(ratio) (1 - ratio)^2 / (2 * n), 1 / n, alpha)
    }
  }
  list(n = n, kappa = kappa, std_error = std_error, ci_low = limits[1], ci_high = limits[2], interval = interval, z = z,
    kappa_test = kappa_test, p_value = 2 * stats::pnorm(-abs(z)), raw_agreement = sum(p[w == 1]), observed_agreement = 1 - observed,
    expected_agreement = 1 - expected)
}
