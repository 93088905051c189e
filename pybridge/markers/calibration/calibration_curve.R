# lowess at the percentiles of the risks, with the limits that follow from its weights.
function(y, p, alpha = 0.05) {
  y <- y[order(p)]
  p <- sort(p)
  n <- length(p)
  weights <- function(at, x) {
    distance <- abs(x - at)
    w <- (1 - pmin(distance / max(sort(distance)[max((2 * length(x)) %/% 3, 2)], 1e-300), 1)^3)^3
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
  stand_ins <- ranks(min(n, 1000))
  share <- pmin(pmax(observed, 0), 1)
  margin_of <- function(w) {
    squares <- w^2 * length(stand_ins) / n
    stats::qnorm(1 - alpha / 2) * sqrt(sum(squares * (share * (1 - share))[stand_ins]) + 2 * sum(squares)^2)
  }
  at_points <- sapply(p[points], weights, x = p[stand_ins])
  flattened <- abs(drop(observed[stand_ins] %*% at_points) - observed[points]) # by smoothing once more
  margin <- apply(at_points, 2, margin_of) + flattened
  curve <- data.frame(
    risk = p[points], observed = share[points], ci_low = pmax(share[points] - margin, 0),
    ci_high = pmin(share[points] + margin, 1)
  )
  list(
    curve = curve[!duplicated(curve$risk), ], ici = mean(abs(observed - p)), below = mean(margin),
    above = margin_of(rowMeans(abs(at_points))) + mean(flattened), bunched = bunched
  )
}
