# glm's fit of a matrix of terms, without the aliased ones and to full precision. Where the terms separate the
# classes, `finite` says which coefficients the people whose class is still in doubt determine.
function(x, y) {
  scaled <- cbind(1, scale(x[, -1, drop = FALSE]))
  scaled[is.na(scaled)] <- 0
  used <- with(qr(scaled, tol = 3e-6), sort(pivot[seq_len(rank)]))
  x <- x[, used, drop = FALSE]
  again <- function(start, maxit = 100) suppressWarnings(stats::glm.fit(x, y, start = start, family = stats::binomial(),
    control = list(epsilon = 1e-13, maxit = maxit)))
  margins_of <- function(beta) drop(x %*% beta) * (2 * y - 1)
  deviance_of <- function(beta) -2 * sum(stats::plogis(margins_of(beta), log.p = TRUE))
  beta <- again(numeric(ncol(x)))$coefficients
  if (any(margins_of(beta) < -30)) { # glm takes full steps, and under separation can overshoot for good
    beta <- numeric(ncol(x))
    for (i in 1:100) {
      step <- again(beta, 1)$coefficients - beta
      while (deviance_of(beta + step) > deviance_of(beta)) step <- step / 2
      beta <- beta + step
    }
  }
  fit <- again(beta, 1) # so that the standard errors belong to the final coefficients
  margins <- margins_of(beta)
  finite <- rep(TRUE, ncol(x))
  if (any(margins >= 16)) {
    doubtful <- x[margins < 16, , drop = FALSE]
    finite <- sapply(seq_along(used), function(j) qr(doubtful[, -j, drop = FALSE])$rank < qr(doubtful)$rank)
  }
  list(
    used = used, beta = beta, finite = finite, deviance = deviance_of(beta),
    null = fit$null.deviance, covariance = chol2inv(fit$qr$qr[seq_along(used), , drop = FALSE])
  )
}
