# A fit's terms after the first `skip`, with their odds ratios. Those that are no plain column have no name here.
function(fit, skip, predictors, alpha = 0.05) {
  own <- seq_along(fit$used) > skip
  beta <- ifelse(fit$finite, fit$beta, NA)[own]
  error <- sqrt(diag(fit$covariance))[own]
  margin <- stats::qnorm(1 - alpha / 2) * error
  owner <- attr(fit$x, "assign")
  term <- vapply(fit$used[own], function(j) {
    label <- fit$labels[owner[j]]
    name <- predictors[match(label, paste0("x", seq_along(predictors)))]
    levels <- fit$levels[[label]]
    if (is.na(name)) "" else if (is.null(levels)) name else {
      paste0(name, ": ", levels[j - match(owner[j], owner) + 2], " vs ", levels[1])
    }
  }, "")
  data.frame(
    term, odds_ratio = exp(beta), ci_low = exp(beta - margin), ci_high = exp(beta + margin),
    p_value = 2 * stats::pnorm(-abs(beta / error))
  )
}
