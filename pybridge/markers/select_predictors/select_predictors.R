# The first column of `data` is the outcome, and the others are the predictors.
function(data, p.enter = 0.05, alpha = 0.05, positive = NULL, reference.of = NULL, reference = NULL) {
  d <- model_cohort(data, positive, reference.of, reference)
  predictors <- names(data)[-1]
  fit <- function(chosen, people) fit_formula(stats::reformulate(c("1", sprintf("x%d", chosen)), "y"), people)
  having <- function(chosen) d[stats::complete.cases(d[c("y", sprintf("x%d", chosen))]), ]
  both_classes <- function(people) length(unique(people$y)) == 2
  nagelkerke <- function(m) expm1((m$deviance - m$null) / length(m$y)) / expm1(-m$null / length(m$y))

  alone <- lapply(seq_along(predictors), function(i) {
    people <- having(i)
    m <- if (both_classes(people)) fit(i, people)
    terms <- if (length(m$used) > 1) cbind(model_terms(m, 1, predictors, alpha), nagelkerke_r2 = nagelkerke(m)) else {
      data.frame(term = predictors[i], odds_ratio = NA, ci_low = NA, ci_high = NA, p_value = NA, nagelkerke_r2 = NA)
    }
    cbind(terms, n = nrow(people), predictor = predictors[i])
  })
  left <- which(!is.na(sapply(alone, function(terms) terms$nagelkerke_r2[1])))
  people <- having(left)
  chosen <- integer()
  steps <- data.frame(df = numeric(), lr_chi2 = numeric(), lr_p = numeric(), nagelkerke_r2 = numeric())
  while (length(left) && both_classes(people)) {
    current <- fit(chosen, people)
    tests <- do.call(rbind, lapply(left, function(i) {
      larger <- fit(c(chosen, i), people)
      data.frame(nested_test(current, larger), nagelkerke_r2 = nagelkerke(larger))
    }))
    enters <- which(tests$df > 0 & pmax(tests$lr_p, tests$score_p, na.rm = TRUE) < p.enter)
    if (!length(enters)) break
    best <- enters[order(signif(tests$lr_p, 6)[enters], -round(tests$lr_chi2, 6)[enters])[1]]
    steps <- rbind(steps, tests[best, names(steps)])
    chosen <- c(chosen, left[best])
    left <- left[-best]
  }
  c(
    list(n = nrow(d), n_dropped = nrow(data) - nrow(d), n_cases = sum(d$y), n_complete = nrow(people)),
    list(selected = predictors[chosen], steps.predictor = predictors[chosen]),
    table = do.call(rbind, alone), levels = people_per_level(d, predictors), steps = steps
  )
}
