function(ratings = NULL, subject = NULL, rater = NULL, score = NULL, method = "reml", missing = TRUE, alpha = 0.05,
         check.keys = FALSE) {
  if (is.matrix(ratings)) ratings <- stats::setNames(as.data.frame(ratings), seq_len(ncol(ratings)))
  if (is.null(ratings)) {
    d <- long_form(subject, rater, as_score(score))
    x <- tapply(d$score, d[c("subject", "rater")], mean)
    times <- unclass(table(d$subject, d$rater))
    n_dropped <- d$n_dropped
  } else {
    x <- do.call(cbind, lapply(ratings, as_score))
    times <- 1 * !is.na(x)
    n_dropped <- 0
  }
  active <- colSums(times) > 0
  kept <- rowSums(times > 0) >= if (method == "anova" && missing) sum(active) else 1
  x <- x[kept, active]
  times <- times[kept, active]
  reversed <- if (check.keys) c(psych::pca(x)$loadings < 0) else logical(ncol(x))
  mirror <- sum(range(x, na.rm = TRUE))
  x[, reversed] <- mirror - x[, reversed]
  design <- crossed_design(x)
  per_cell <- 1 / mean(1 / times[times > 0])
  by_anova <- function(ms) unname(c((ms[1:2] - ms[3]) / design$per, ms[3]))

  if (all(times <= 1)) {
    original <- psych::ICC(as.data.frame(unname(x)), missing = !anyNA(x), alpha = alpha, lmer = method == "reml")
    mean_squares <- original$stats["MS", ]
    variances <- if (method == "reml") original$lme$variance[1:3] else by_anova(if (anyNA(x)) design$mean_squares else mean_squares)
  } else {
    long <- droplevels(list2DF(d[1:3])[kept[d$subject], ])
    long$score <- ifelse(reversed[long$rater], mirror - long$score, long$score)
    residual <- sum((long$score - stats::ave(long$score, long$subject, long$rater))^2) / sum(pmax(times - 1, 0))
    variances <- c(by_anova(design$mean_squares) - c(0, 0, residual / per_cell), residual)
    original <- NULL
    if (method == "reml") {
      model <- score ~ (1 | subject) + (1 | rater) + (1 | subject:rater)
      # Repeats that are all equal leave lme4 no residual, and are then one rating.
      if (residual == 0) long <- unique(long)
      if (residual == 0) model <- score ~ (1 | subject) + (1 | rater)
      control <- lme4::lmerControl("bobyqa", calc.derivs = FALSE, optCtrl = list(rhobeg = 0.2, rhoend = 1e-9))
      original <- lme4::lmer(model, transform(long, score = score - mean(score)), control = control)
      found <- lme4::VarCorr(original)
      variances <- c(found$subject, found$rater, found$`subject:rater`, stats::sigma(original)^2, 0)[1:4]
    }
  }

  # Each variance as factors of the mean squares of subjects, raters, their interaction and the repeats.
  repeated <- length(variances) == 4
  rest <- variances[3] + sum(variances[-(1:3)]) / per_cell
  squares <- pmax(c(rest + variances[1:2] * design$per, rest, sum(variances[-(1:3)])), 0)
  df <- c(design$df, max(sum(pmax(times - 1, 0)), 1))
  if (variances[1] > 0) df[1] <- df[1] / (1 + design$imbalance * (variances[1] / squares[1])^2)
  subjects <- c(1, 0, -1, 0) / design$per[1]
  raters <- c(0, 1, -1, 0) / design$per[2]
  noise <- c(0, 0, 1, 1 - 1 / per_cell)
  repeats <- c(0, 0, 0, 1)
  total <- subjects + raters + noise
  share <- function(part, whole = total) {
    if (!sum(whole * squares) > 0) return(rep(NA, 3))
    limit <- function(side) first_root(function(t) -mls_limits(part - t * whole, squares, df, alpha)[side])
    c(sum(part * squares) / sum(whole * squares), limit(1), limit(2))
  }
  sem <- function(factors) sqrt(pmax(c(sum(factors * squares), mls_limits(factors, squares, df, alpha)), 0))
  reliability <- rbind(between_raters = share(subjects), within_rater = if (repeated) share(total - repeats))
  errors <- lapply(c(list(raters + noise, noise), if (repeated) list(repeats)), sem)
  error <- do.call(rbind, lapply(errors, function(x) rbind(x, x * 1.96 * sqrt(2))))

  if (repeated) {
    k <- ncol(x)
    single <- rbind(share(subjects - raters / k, total - raters / k), share(subjects), share(subjects, total - raters))
    forms <- rbind(single, ifelse(1 + (k - 1) * single > 1e-14, k * single / (1 + (k - 1) * single), NA))
    forms[is.na(forms[, 1]), ] <- NA
    one_way <- max(1 + design$per_one_way * (variances[1] - variances[2] / k) / (variances[2] + rest), 0)
    f <- rep(c(one_way, squares[1] / rest, squares[1] / rest), 2)
    df2 <- rep(c(sum(times > 0) - nrow(x), design$df[3], design$df[3]), 2)
    t <- list(ICC = forms[, 1], F = f, df1 = rep(design$df[1], 6), df2 = df2,
      p = stats::pf(f, design$df[1], df2, lower.tail = FALSE), `lower bound` = forms[, 2], `upper bound` = forms[, 3])
    mean_squares <- c((rest + c(variances[1:2] * design$per, 0)) * per_cell, variances[4])
  } else {
    t <- original$results
  }
  list(
    n = nrow(x), n_dropped = n_dropped + sum(!kept), method = method, n_subjects = nrow(x), n_raters = ncol(x),
    n_ratings = sum(times), n_compared = sum(rowSums(times) > 1), reversed_raters = colnames(x)[reversed],
    sem = error[1, 1], mdc = error[2, 1],
    table.icc = t$ICC, table.f = t$F, table.df1 = t$df1, table.df2 = t$df2, table.p_value = t$p,
    table.ci_low = t$`lower bound`, table.ci_high = t$`upper bound`,
    reliability.kind = rownames(reliability), reliability.estimate = reliability[, 1],
    reliability.ci_low = reliability[, 2], reliability.ci_high = reliability[, 3],
    error.measure = c(outer(c("sem", "mdc"), c("", "_consistency", if (repeated) "_within_rater"), paste0)),
    error.estimate = error[, 1], error.ci_low = error[, 2], error.ci_high = error[, 3],
    variances.source = c("subject", "rater", if (repeated) "interaction", "residual"), variances.variance = variances,
    variances.mean_square = mean_squares, original = original
  )
}
