function(ref, markers, owner, p.enter = 0.05, alpha = 0.05) {
  fit <- function(chosen, rows) {
    own <- unlist(lapply(chosen, function(candidate) which(owner == candidate)))
    logistic(cbind(rep(1, sum(rows)), markers[rows, own, drop = FALSE]), ref[rows])
  }
  r2 <- function(m, n) expm1((m$deviance - m$null) / n) / expm1(-m$null / n)
  table <- matrix(NA, ncol(markers), 6)
  left <- c()
  for (candidate in unique(owner)) {
    own <- which(owner == candidate)
    rows <- !is.na(markers[, own[1]])
    table[own, 1] <- sum(rows)
    m <- fit(candidate, rows)
    if (length(m$used) < 2) next
    left <- c(left, candidate)
    beta <- m$beta[-1]
    error <- sqrt(diag(m$covariance))[-1]
    margin <- stats::qnorm(1 - alpha / 2) * error
    table[own[m$used[-1] - 1], 2:5] <- cbind(exp(cbind(beta, beta - margin, beta + margin)),
      2 * stats::pnorm(-abs(beta / error)))
    table[own, 6] <- r2(m, sum(rows))
  }
  rows <- rowSums(is.na(markers[, owner %in% left, drop = FALSE])) == 0
  steps <- matrix(0, 0, 5)
  current <- fit(c(), rows)
  while (length(left) > 0 && !is.null(current)) {
    fits <- lapply(left, function(candidate) fit(c(steps[, 1], candidate), rows))
    df <- sapply(fits, function(m) length(m$used)) - length(current$used)
    chi2 <- sapply(fits, function(m) max(current$deviance - m$deviance, 0))
    p <- ifelse(df > 0, stats::pchisq(chi2, pmax(df, 1), lower.tail = FALSE), 1)
    best <- order(p, -chi2)[1]
    if (p[best] >= p.enter) break
    current <- fits[[best]]
    steps <- rbind(steps, c(left[best], df[best], chi2[best], p[best], r2(current, sum(rows))))
    left <- left[-best]
  }
  named <- function(x, names) stats::setNames(as.data.frame(x), names)
  c(table = named(table, c("n", "odds_ratio", "ci_low", "ci_high", "p_value", "nagelkerke_r2")),
    steps = named(steps, c("predictor", "df", "lr_chi2", "lr_p", "nagelkerke_r2")))
}
