# The logistic model of a formula, as `glm` builds it. `terms_for(others)` gives the same terms for other people.
function(formula, d) {
  d <- droplevels(d)
  d[] <- lapply(d, function(x) if (is.factor(x) && nlevels(x) < 2) numeric(length(x)) else x) # no contrast, no term
  frame <- stats::model.frame(stats::terms(formula, keep.order = TRUE), d)
  terms <- attr(frame, "terms")
  factors <- stats::.getXlevels(terms, frame)
  treatment <- if (length(factors)) lapply(factors, function(levels) "contr.treatment")
  x <- stats::model.matrix(terms, frame, contrasts.arg = treatment)
  terms_for <- function(others) {
    for (name in names(d)) if (is.numeric(d[[name]]) && is.factor(others[[name]])) others[[name]] <- 0
    stats::model.matrix(terms, stats::model.frame(terms, others, xlev = factors), contrasts.arg = treatment)
  }
  c(logistic(x, d$y), list(x = x, y = d$y, labels = attr(terms, "term.labels"), levels = factors, terms_for = terms_for))
}
