# The score interval of 1 - observed / expected disagreement. `spread(ratio)` is the sample's variance of observed -
# ratio * expected. Raters who guess draw from the shares `p` and `q`, which are `fitted` to the data or not. `ratings(ratio)`
# and `pairs` are the sums of the squared weights that single ratings and pairs of them have in that difference.
function(observed, expected, spread, cost, p, q, fitted, n, ratings, pairs, alpha) {
  z <- stats::qnorm(alpha / 2, lower.tail = FALSE)
  guessed <- drop(p %*% cost %*% q)
  first <- drop(cost %*% q) - guessed
  second <- drop(p %*% cost) - guessed
  by_rating <- 2 * (sum(p * first^2) + sum(q * second^2))
  by_pair <- sum(outer(p, q) * (cost - outer(first, second, "+") - guessed)^2)

  # Upwards, a share t of the subjects gives way to those on whom all agree.
  half_step <- if (observed > 0) min(spread(0) / observed / 2, observed) else 0
  gain <- observed * first_root(function(t) {
    ratio <- (1 - t) * observed / expected
    variance <- (1 - t) * spread(ratio) + t * (fitted * ratio^2 * by_rating + (1 - t) * observed^2) / n
    t * observed - half_step - z * sqrt(max(variance, 0))
  })
  # Downwards, to those who are rated at random.
  room <- (if (fitted) expected else guessed) - observed
  reach <- function(t) {
    ratio <- (observed + t * room) / expected
    variance <- (1 - t) * (spread(ratio) + t * room^2 / n) + t * (by_rating * ratings(fitted * ratio) + by_pair * pairs)
    z * sqrt(max(variance, spread(observed / expected), 0))
  }
  loss <- if (reach(1) < room) room * first_root(function(t) t * room - reach(t)) else reach(1)
  c(max(1 - (observed + loss) / expected, min(-1, 1 - observed / expected)), 1 - (observed - gain) / expected)
}
