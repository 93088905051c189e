# lowess at the percentiles of the risks, with the limits of a second fit whose window narrows as the sample grows.
function(y, p, alpha = 0.05) {
  y <- y[order(p)]
  p <- sort(p)
  n <- length(p)
  weights <- function(at, x, neighbours = (2 * length(x)) %/% 3, reach = 1) {
    distance <- abs(x - at)
    w <- (1 - pmin(distance / max(reach * sort(distance)[max(neighbours, 2)], 1e-300), 1)^3)^3
    w <- w / sum(w)
    centre <- sum(w * x)
    w * (1 + (at - centre) * (x - centre) / max(sum(w * (x - centre)^2), 1e-12))
  }
  # Where two thirds of the risks lie within 2% of their range, lowess() can take a mean in place of its line.
  bunched <- min(diff(p, max((2 * n) %/% 3, 2) - 1)) <= 0.02 * diff(range(p))
  observed <- if (!bunched) stats::lowess(p, y, iter = 0)$y else {
    anchors <- p[1]
    while ((last <- anchors[length(anchors)]) < p[n]) {
      anchors <- c(anchors, max(p[p <= last + 0.01 * diff(range(p))], min(p[p > last])))
    }
    fits <- sapply(anchors, function(at) sum(weights(at, p) * y))
    if (length(anchors) > 1) stats::approx(anchors, fits, p)$y else rep(fits, n)
  }
  ranks <- function(size) ((2 * seq_len(size) - 1) * n) %/% (2 * size) + 1
  points <- ranks(100)
  size <- min(n, 1000)
  group <- findInterval(seq_len(n) - 1, ((seq_len(size) - 1) * n) %/% size)
  at_points <- sapply(p[points], weights, p[ranks(size)], min((2 * size) %/% 3, floor(2 * size / n^(1 / 3) + 1e-9)), 1.001)
  near <- drop(as.vector(tapply(stats::ave(y, match(p, p)), group, mean)) %*% at_points)
  fitted <- stats::approx(points, near, ranks(size), rule = 2, ties = mean)$y
  as_share <- function(x) pmin(pmax(x, 0), 1)
  margin_of <- function(w) {
    squares <- w^2 / tabulate(group)
    stats::qnorm(1 - alpha / 2) * sqrt(sum(squares * as_share(fitted) * (1 - as_share(fitted))) + 2 * sum(squares)^2)
  }
  flattened <- abs(drop(fitted %*% at_points) - near) # by smoothing once more
  margin <- apply(at_points, 2, margin_of) + flattened
  share <- as_share(observed[points])
  curve <- data.frame(
    risk = p[points], observed = share, ci_low = pmin(as_share(near - margin), share), ci_high = pmax(as_share(near + margin), share)
  )
  gaps <- near - p[points]
  of_a_mean <- margin_of(rowMeans(abs(at_points))) + mean(flattened)
  ends <- as_share(c(max(mean(abs(gaps)) - mean(margin), abs(mean(gaps)) - of_a_mean), mean(abs(gaps)) + of_a_mean))
  list(curve = curve[!duplicated(curve$risk), ], ici = mean(abs(observed - p)), ends = ends, bunched = bunched)
}
