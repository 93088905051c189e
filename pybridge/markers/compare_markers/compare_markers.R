function(ref, base, markers, owner, step = 0.01, folds = NULL, alpha = 0.05) {
  odds <- matrix(NA, ncol(markers), 4)
  whole <- logistic(base, ref)
  one <- function(candidate) {
    own <- which(owner == candidate)
    rows <- !is.na(markers[, own[1]])
    y <- ref[rows]
    x0 <- base[rows, , drop = FALSE]
    x1 <- cbind(x0, markers[rows, own, drop = FALSE])
    unfit <- c(sum(rows), rep(NA, 17))
    small <- if (all(rows)) whole else logistic(x0, y)
    large <- logistic(x1, y)
    df <- length(large$used) - length(small$used)
    if (is.null(small) || is.null(large) || df == 0) return(unfit)
    risks <- function(fit, x) stats::plogis(round(drop(x[, fit$used, drop = FALSE] %*% fit$beta), 9))
    held_out <- function(x) unsplit(lapply(split(seq_along(y), folds[rows]), function(i) {
      fit <- logistic(x[-i, , drop = FALSE], y[-i])
      if (is.null(fit)) rep(NA, length(i)) else risks(fit, x[i, , drop = FALSE])
    }), folds[rows])
    old <- if (is.null(folds)) risks(small, x0) else held_out(x0)
    new <- if (is.null(folds)) risks(large, x1) else held_out(x1)
    if (anyNA(c(old, new))) return(unfit)
    # Risks that differ only by the fits' rounding are the same risk.
    rate <- sum(y) / length(y)
    old[abs(old - rate) < 1e-9] <- rate
    new[abs(new - rate) < 1e-9] <- rate
    added <- large$used > ncol(x0)
    beta <- large$beta[added]
    error <- sqrt(diag(large$covariance))[added]
    margin <- stats::qnorm(1 - alpha / 2) * error
    odds[own[large$used[added] - ncol(x0)], ] <<- cbind(exp(cbind(beta, beta - margin, beta + margin)),
      2 * stats::pnorm(-abs(beta / error)))
    wald <- (beta / error) %*% solve(stats::cov2cor(large$covariance[added, added, drop = FALSE]), beta / error)
    chi2 <- max(small$deviance - large$deviance, 0)
    auc <- compare_auc(y, new, old, direction = "<")
    moves <- list(reclassification(y, old, new, step = 0), reclassification(y, old, new, step = step),
      reclassification(y, old, new, cuts = "event_rate"))
    c(sum(rows), df, if (length(own) == 1) odds[own, 1:3] else rep(NA, 3),
      stats::pchisq(wald, df, lower.tail = FALSE), chi2, stats::pchisq(chi2, df, lower.tail = FALSE),
      auc$auc_b, auc$auc_a, auc$p_value, moves[[1]]$idi, sapply(moves, function(m) c(m$nri, m$kappa)))
  }
  table <- stats::setNames(as.data.frame(t(sapply(unique(owner), one))), c("n", "df", "odds_ratio", "ci_low",
    "ci_high", "wald_p", "lr_chi2", "lr_p", "auc_base", "auc_extended", "auc_p", "idi",
    paste0(c("nri_", "kappa_"), rep(c("continuous", "unit", "event_rate"), each = 2))))
  c(table = table, odds_ratios = stats::setNames(as.data.frame(odds), c("odds_ratio", "ci_low", "ci_high", "p_value")))
}
