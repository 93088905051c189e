# `base` and `added` are terms in x1, x2 and so on, which are the columns of `data` after the outcome.
# `draws` has a random number per row, for the folds.
function(data, base, added, markers = added, draws = NULL, folds = 10, cuts = NULL, validation = NULL, step = 0.01,
         alpha = 0.05, positive = NULL, reference.of = NULL, reference = NULL, labels = NULL) {
  scope <- list2env(list(labels = labels), parent = asNamespace("stats"))
  formula_of <- function(...) stats::reformulate(c(...), "y", env = scope)
  having <- function(d, terms) d[stats::complete.cases(d[setdiff(all.vars(formula_of(terms)), "labels")]), ]
  both_classes <- function(d, least = 1) min(sum(d$y), sum(1 - d$y)) >= least
  everyone <- having(model_cohort(data, positive, reference.of, reference), base)
  if (!is.null(validation)) {
    diseased <- as.character(data[[1]][everyone$row[everyone$y == 1][1]])
    validation <- having(model_cohort(validation, diseased), base)
    for (name in names(Filter(is.factor, everyone))) { # the same levels, however the second file writes them
      known <- levels(everyone[[name]])
      own <- as.character(validation[[name]])
      place <- ifelse(own %in% known, match(own, known), match(plain_label(own), plain_label(known)))
      validation[[name]] <- factor(known[place], known, ordered = is.ordered(everyone[[name]]))
    }
  }
  whole <- fit_formula(formula_of(base), everyone)
  whole_held_out <- if (!is.null(draws)) held_out_risks(whole, draws[everyone$row], folds)

  one <- function(marker, terms) {
    d <- having(everyone, terms)
    row <- list(n = nrow(d), n_cases = sum(d$y))
    untested <- function(verdict) list(row = c(row, verdict = verdict))
    if (!both_classes(d)) return(untested(if (nrow(d)) "one class" else "constant"))
    same_people <- nrow(d) == nrow(everyone)
    small <- if (same_people) whole else fit_formula(formula_of(base), d)
    large <- fit_formula(formula_of(base, terms), d)
    if (length(large$used) <= length(small$used)) {
      return(untested(if (length(fit_formula(formula_of(terms), d)$used) > 1) "collinear" else "constant"))
    }
    odds <- model_terms(large, length(small$used), names(data)[-1], alpha)
    own <- seq_along(large$used) > length(small$used)
    z <- large$beta[own] / sqrt(diag(large$covariance)[own])
    wald <- if (all(large$finite[own])) z %*% solve(stats::cov2cor(large$covariance[own, own, drop = FALSE]), z) else NA
    row <- c(row, nested_test(small, large), wald_p = stats::pchisq(drop(wald), sum(own), lower.tail = FALSE))
    if (nrow(odds) == 1) row <- c(row, odds[c("odds_ratio", "ci_low", "ci_high")])
    gains <- function(y, old, new, ...) model_gains(y, old, new, cuts, step, alpha, ...)
    found <- list(odds_ratios = odds, in_sample = gains(d$y, model_risks(small), model_risks(large)))
    row$auc_p <- attr(found$in_sample, "auc_p")

    if (!is.null(draws) && both_classes(d, 2)) {
      old <- if (same_people) whole_held_out else held_out_risks(small, draws[d$row], folds)
      new <- held_out_risks(large, draws[d$row], folds)
      if (is.null(old) || is.null(new)) row$undetermined_cv <- TRUE else {
        # Each variance also gets the squared optimism per term: of the model for an AUC, and else of the candidate.
        x <- gains(d$y, old, new)
        df <- c(max(length(small$used) - 1, 1), length(large$used) - 1, rep(row$df, nrow(x) - 2))
        missed <- stats::qnorm(1 - alpha / 2)^2 * (found$in_sample$estimate - x$estimate)^2 / df
        family <- c(1, rep(stats::qnorm(alpha / 2 / length(added)) / stats::qnorm(alpha / 2), nrow(x) - 1)) # Bonferroni
        x$ci_low <- x$estimate - family * sqrt((x$estimate - x$ci_low)^2 + missed)
        x$ci_high <- x$estimate + family * sqrt((x$ci_high - x$estimate)^2 + missed)
        most <- 1 + grepl("^(nri|idi)", x$statistic)
        x[c("ci_low", "ci_high")] <- list(pmax(x$ci_low, c(0, 0, -most[-(1:2)])), pmin(x$ci_high, most))
        found$cross_validated <- x
      }
    }
    if (!is.null(validation)) {
      others <- having(validation, terms)
      row[c("n_validation", "n_cases_validation")] <- list(nrow(others), sum(others$y))
      if (both_classes(others)) {
        predicted <- function(fit) if (determined(fit, fit$terms_for(others))) model_risks(fit, fit$terms_for(others))
        old <- predicted(small)
        new <- predicted(large)
        if (is.null(old) || is.null(new)) row$undetermined_validation <- TRUE else {
          found$validated <- gains(others$y, old, new, calibrate = TRUE)
        }
      }
    }
    for (sample in intersect(names(endings), names(found))) {
      row[paste0(found[[sample]]$statistic, endings[[sample]])] <- found[[sample]]$estimate
    }
    found$in_sample <- found$in_sample[c("statistic", "estimate")]
    c(list(row = row), lapply(found, cbind, marker = marker))
  }
  endings <- c(in_sample = "", cross_validated = "_cv", validated = "_validation")
  results <- unname(Map(one, markers, added))

  rows <- lapply(results, `[[`, "row")
  columns <- unique(c("lr_p", "score_p", "verdict", unlist(lapply(rows, names))))
  table <- lapply(stats::setNames(nm = columns), function(name) sapply(rows, function(row) c(row[[name]], NA)[1]))
  table$marker <- markers
  table$holm_p <- stats::p.adjust(table$lr_p, "holm")
  by_score <- stats::p.adjust(ifelse(is.na(table$score_p), table$lr_p, table$score_p), "holm")
  table$verdict <- ifelse(is.na(table$lr_p), table$verdict,
    ifelse(table$holm_p > alpha, "not shown", ifelse(!is.na(table$score_p) & by_score > alpha, "too sparse", "useful")))
  stacked <- lapply(stats::setNames(nm = c(names(endings), "odds_ratios")), function(name) {
    as.list(do.call(rbind, lapply(results, `[[`, name)))
  })
  c(
    list(n = nrow(everyone), n_dropped = nrow(data) - nrow(everyone), n_cases = sum(everyone$y)),
    do.call(c, c(list(table = table, levels = people_per_level(everyone, names(data)[-1])), stacked))
  )
}
