# The local mutual information of a table, its sums and their test. A p-value under 1 / `draws` needs no random tables.
function(counts, w, test = "auto", alpha = 0.05, draws = 9999) {
  n <- sum(counts)
  chance <- outer(rowSums(counts), colSums(counts)) / n
  local <- counts / n * log2(ifelse(counts > 0, counts / chance, 1))
  agreement <- sum(w * local)
  disagreement <- sum((1 - w) * local)
  g <- 2 * n * log(2) * max(sum(local), 0)
  x <- counts[rowSums(counts) > 0, colSums(counts) > 0, drop = FALSE]
  rows <- rowSums(x)
  columns <- colSums(x)
  df <- prod(pmax(dim(x) - 1, 0))
  half_g <- function(cells) colSums(cells * log(ifelse(cells > 0, cells / c(outer(rows, columns) / n), 1)))
  as_extreme <- function(cells) half_g(cells) >= half_g(matrix(x)) * (1 - 1e-10) - 1e-12
  williams <- (n * sum(1 / rows) - 1) * (n * sum(1 / columns) - 1) / (6 * n)
  if (df == 0) {
    p <- list(NA, "none")
  } else if (test != "chi2" && df == 1) {
    a <- max(0, rows[1] - columns[2]):min(rows[1], columns[1])
    extreme <- as_extreme(rbind(a, columns[1] - a, rows[1] - a, columns[2] - rows[1] + a))
    p <- list(min(sum(stats::dhyper(a[extreme], rows[1], rows[2], columns[1])), 1), "exact")
  } else if (test == "chi2" || (test == "auto" && min(rows) * min(columns) >= 5 * n && williams < sqrt(2 * df) / 30)) {
    p <- list(stats::pchisq(g, df, lower.tail = FALSE), "chi2")
  } else {
    # Markov's inequality for exp(G / 2).
    h <- function(m) sum(lgamma(m + 1) - m * log(m) + m)
    free <- outer(sort(rows)[-length(rows)], sort(columns)[-length(columns)], pmin)
    p <- list(exp(min(sum(log1p(sqrt(2 * free / pi))) + h(rows) + h(columns) - h(n) - g / 2, 0)), "upper bound")
    if (p[[1]] >= 1 / min(draws, 9999, max(1e8 %/% length(x), 399))) {
      hits <- sum(replicate(10, sum(as_extreme(matrix(unlist(stats::r2dtable(200, rows, columns)), length(x))))))
      p <- list((hits + 1) / 2001, "random tables")
    }
  }
  lead <- agreement - disagreement
  surplus <- sum(w * (counts - chance)) / n
  verdict <- if (!isTRUE(p[[1]] <= alpha)) "inconclusive" else if (min(lead, surplus) > 1e-12) "agreement" else
    if (max(lead, surplus) < -1e-12) "disagreement" else "associated"
  list(agreement = agreement, disagreement = disagreement, mutual_information = max(sum(local), 0), g = g, df = df,
    p_value = p[[1]], verdict = verdict, test = p[[2]], local = local)
}
