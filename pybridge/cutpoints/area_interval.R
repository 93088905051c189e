# The interval of an AUC: from DeLong's variance or, with clusters, Obuchowski's, and Newcombe's where those fail.
function(ref, test, auc, variance, cluster = NULL, interval = "auto", alpha = 0.05) {
  n <- as.numeric(table(ref))
  z <- critical <- stats::qnorm(1 - alpha / 2)
  if (!is.null(cluster)) {
    sums <- function(x) rowsum(cbind(x * (ref == 0), x * (ref == 1)), as.character(cluster))
    centred <- function(x) x - stats::ave(x, ref)
    size <- sums(1)
    k <- c(colSums(size > 0), nrow(size))
    placed <- sums(centred(rank(test) - stats::ave(as.numeric(test), ref, FUN = rank)) * (2 * ref - 1)) / prod(n)
    terms <- c(colSums(placed^2), 2 * sum(placed[, 1] * placed[, 2]))
    variance <- if (min(k) < 2) NA else max(sum(terms * k / (k - 1)), 0)
    if (k[3] < 30) critical <- stats::qt(1 - alpha / 2, k[3] - 1)
    # The independent people that the rows are worth, by the correlation of ranks within a cluster.
    ranks <- centred(rank(test))
    correlation <- (sum(sums(ranks)^2) / sum(ranks^2) - 1) * sum(n) / (sum(size^2) - sum(n))
    correlation <- if (is.finite(correlation)) min(max(correlation, 0), 1) else 1
    n <- n / (1 + (colSums(size^2) / n - 1) * correlation)
  }
  # Newcombe's variance, scaled up to the observed one; towards an area of 1, the larger class counts as the smaller.
  scale <- if (auc > 1e-14 && auc < 1 - 1e-14) max(1, variance / auc_variance(auc, n[1], n[2]), na.rm = TRUE) else 1
  score_error <- function(a) {
    shrunk <- 1 / (1 / max(n) + abs(2 * a - 1) * (1 / min(n) - 1 / max(n)))
    sqrt(max(scale * auc_variance(a, n[1], n[2]), auc_variance(a, min(n), shrunk)))
  }
  margin <- critical * sqrt(variance)
  if (interval == "auto") {
    ties <- tabulate(match(test, unique(test)))
    rank_test <- abs(auc - 0.5) > z * sqrt(auc_variance(0.5, n[1], n[2]) * (1 - sum(ties^3 - ties) / (sum(ties)^3 - sum(ties))))
    holds <- isTRUE(variance > 1e-20) && min(n) * auc * (1 - auc) >= 5 - 1e-9 && (rank_test || margin >= abs(auc - 0.5))
    interval <- if (holds) "delong" else "newcombe"
  }
  lower <- function(a) {
    if (a == 0) 0 else stats::uniroot(function(x) x + z * score_error(x) - a, c(0, min(a, 1 - 1e-12)), tol = 1e-15)$root
  }
  limits <- if (interval == "newcombe") c(lower(auc), 1 - lower(1 - auc)) else c(max(auc - margin, 0), min(auc + margin, 1))
  if (interval == "delong" && !is.null(cluster)) interval <- "obuchowski"
  list(ci_low = limits[1], ci_high = limits[2], std_error = sqrt(variance), interval = interval, sizes = n)
}
