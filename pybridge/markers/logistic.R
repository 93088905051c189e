# A logistic fit to full precision, or NULL where the classes are separated.
function(x, y) {
  if (length(unique(y)) < 2) return(NULL)
  spread <- apply(x, 2, stats::sd)
  used <- which(spread > 0)
  z <- cbind(1, scale(x[, used, drop = FALSE]))
  independent <- with(qr(z, tol = 3e-6), sort(pivot[seq_len(rank)]))
  used <- c(1, used)[independent]
  x <- x[, used, drop = FALSE]
  again <- function(start) suppressWarnings(stats::glm.fit(x, y, start = start, family = stats::binomial(),
    control = list(epsilon = 1e-13, maxit = 100)))
  # The second run makes the standard errors belong to the final coefficients.
  fit <- again(again(NULL)$coefficients)
  covariance <- chol2inv(fit$qr$qr[seq_along(used), , drop = FALSE])
  if (anyNA(fit$coefficients) || any(diag(covariance) * spread[used]^2 > 1e8)) return(NULL)
  list(used = used, beta = fit$coefficients, covariance = covariance, deviance = fit$deviance,
    null = fit$null.deviance)
}
