# The modified large-sample limits of sum(factors * squares), for independent mean squares (Ting and others).
function(factors, squares, df, alpha) {
  g <- 1 - df / stats::qchisq(alpha / 2, df, lower.tail = FALSE)
  h <- df / stats::qchisq(alpha / 2, df) - 1
  f <- outer(df, df, function(first, second) stats::qf(1 - alpha / 2, first, second))
  cross <- ((f - 1)^2 - (g * f)^2 - rep(h^2, each = length(df))) / f
  lowest <- function(terms) {
    plus <- pmax(terms, 0)
    minus <- pmax(-terms, 0)
    sum(terms) - sqrt(max(sum((g * plus)^2, (h * minus)^2, outer(plus, minus) * cross), 0))
  }
  c(lowest(factors * squares), -lowest(-factors * squares))
}
