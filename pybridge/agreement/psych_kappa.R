# psych's result for a table, or NULL where kappa is 0/0. With the name of the weights as `plain`, it is that of the
# plain call on two columns of numbers, in which the values that the two raters used are a step apart each.
function(counts, w, alpha = 0.05, plain = NULL) {
  if (!isTRUE(rowSums(counts) %*% (1 - w) %*% colSums(counts) > 0)) return(NULL)
  # Always a table: psych would read as many subjects as raters as one, and sort labels as text.
  if (is.null(plain)) return(suppressWarnings(psych::cohen.kappa(counts, w = w, alpha = alpha)))
  used <- rowSums(counts) + colSums(counts) > 0
  suppressWarnings(psych::cohen.kappa(counts[used, used], alpha = alpha, w.exp = switch(plain, linear = 1, quadratic = 2)))
}
