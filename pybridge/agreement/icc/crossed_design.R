# What the observed cells of a table of ratings amount to, with the mean squares of subjects, raters and the residual, each
# factor adjusted for the other.
function(x) {
  rated <- !is.na(x)
  n <- nrow(x)
  k <- ncol(x)
  m <- rowSums(rated)
  within <- x - rowMeans(x, na.rm = TRUE)
  e <- eigen(diag(colSums(rated)) - crossprod(rated / m, rated), symmetric = TRUE)
  free <- e$values > 1e-9 * e$values[1]
  islands <- sum(!free) # groups of raters who share no subject
  bias <- e$vectors[, free, drop = FALSE] %*% (colSums(within, na.rm = TRUE) %*% e$vectors / e$values)[free]
  unbiased <- t(t(x) - c(bias))
  residual <- sum((unbiased - rowMeans(unbiased, na.rm = TRUE))^2, na.rm = TRUE)
  squares <- c(sum(scale(x, scale = FALSE)^2, na.rm = TRUE) - residual, sum(within^2, na.rm = TRUE) - residual, residual)
  df <- c(n - islands, k - islands, sum(m) - n - k + islands)
  list(df = df, mean_squares = squares / df, per = (sum(m) - c(k, n)) / df[1:2], imbalance = mean((m - mean(m))^2),
    per_one_way = (sum(m) - sum(m^2) / sum(m)) / (n - 1))
}
