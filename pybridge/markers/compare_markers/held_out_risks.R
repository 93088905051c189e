# Each person's risk by a fit to the other folds, which are dealt out within classes in the order of `draws`.
# Their ranks within folds are for the AUC. NULL if a fold's data do not determine them.
function(fit, draws, folds) {
  fold <- (order(order(fit$y, draws)) - 1) %% max(min(folds, table(fit$y)), 2)
  risks <- numeric(length(fold))
  for (out in split(seq_along(fold), fold)) {
    trained <- logistic(fit$x[-out, , drop = FALSE], fit$y[-out])
    if (!determined(trained, fit$x[out, , drop = FALSE], fit$x[-out, , drop = FALSE])) return(NULL)
    risks[out] <- model_risks(trained, fit$x[out, , drop = FALSE])
  }
  structure(risks, ranks = stats::ave(risks, fold, FUN = function(x) (rank(x) - 0.5) / length(x)))
}
