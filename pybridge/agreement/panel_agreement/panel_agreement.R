function(ratings = NULL, subject = NULL, rater = NULL, score = NULL, freq = NULL, weights = NULL, levels = NULL, ...,
         interval = "auto", test = "auto", alpha = 0.05) {
  n_dropped <- 0
  if (is.matrix(ratings)) ratings <- stats::setNames(as.data.frame(ratings), seq_len(ncol(ratings)))
  if (is.null(ratings)) {
    d <- long_form(subject, rater, score)
    ratings <- lapply(split(seq_along(d$score), d$rater), function(i) d$score[i][match(seq_len(nlevels(d$subject)), as.integer(d$subject[i]))])
    n_dropped <- d$n_dropped
  }
  if (is.null(freq)) freq <- rep(1, length(ratings[[1]]))
  kept <- Reduce(`|`, lapply(ratings, Negate(is.na))) & freq > 0
  people <- freq[kept]
  ratings <- lapply(ratings, `[`, kept)
  scale <- weighted_scale(ratings, weights, levels = levels, ...)
  factors <- Filter(function(x) any(!is.na(x)), scale$ratings)
  x <- do.call(cbind, lapply(factors, as.integer))
  rated <- !is.na(x)
  m <- rowSums(rated)
  w <- scale$w

  coefficients <- agreement_coefficients(x, people, w, alpha, interval == "wald")
  fleiss <- coefficients["fleiss", 1]
  original <- NULL
  if (all(rated) && is.null(weights) && !is.na(fleiss) && sum(people) > 1) {
    original <- irr::kappam.fleiss(x[rep(seq_along(people), people), ])
    fleiss <- original$value
  }

  plain <- if (is.character(weights) && is.null(levels) && all(sapply(ratings, is.numeric))) weights
  draws <- max(5e6 %/% (choose(ncol(x), 2) * length(w)), ceiling(10 / alpha) - 1)
  pairs <- utils::combn(ncol(x), 2, simplify = FALSE, FUN = function(j) {
    counts <- cross_counts(factors[[j[1]]], factors[[j[2]]], people)
    found <- table_kappa(counts, w, alpha, interval)
    names(found)[names(found) == "p_value"] <- "kappa_p_value"
    if (!is.na(found$kappa)) found$kappa <- psych_kappa(counts, w, alpha, plain)$weighted.kappa
    if (nrow(w) == 2) found$odds_ratio <- counts[1] * counts[4] / (counts[2] * counts[3])
    c(list(a = colnames(x)[j[1]], b = colnames(x)[j[2]]), found, table_information(counts, w, test, alpha, draws))
  })
  pairs <- as_columns(pairs, c("a", "b", "n", "raw_agreement", "kappa", "ci_low", "ci_high", "kappa_p_value", "agreement",
    "disagreement", "mutual_information", "g", "df", "p_value", "verdict", "odds_ratio"))

  # Each rating's disagreement with the subject's other ratings, and the Cochran-Mantel-Haenszel test of the raters' means.
  cost <- 1 - (w + t(w)) / 2
  departure <- x
  for (g in seq_len(ncol(x))) {
    departure[, g] <- rowSums(matrix(cost[cbind(x[, g], c(x))], nrow(x)), na.rm = TRUE) / pmax(m - 1, 1)
  }
  deviation <- (departure - rowSums(departure) / m) * rated
  spread <- ifelse(rowSums(deviation^2) > 1e-20, people * rowSums(deviation^2) / (m - 1), 0)
  alike <- NULL
  if (any(spread > 0)) {
    e <- eigen(diag(colSums(spread * rated)) - crossprod(rated * spread / m, rated), symmetric = TRUE)
    free <- e$values > 1e-9 * e$values[1]
    statistic <- sum((colSums(people * deviation) %*% e$vectors)[free]^2 / e$values[free])
    alike <- list(raters_p_value = stats::pchisq(statistic, sum(free), lower.tail = FALSE))
  }
  verdict <- if (isTRUE(alike$raters_p_value <= alpha)) "mixed" else if (isTRUE(coefficients["fleiss", 3] > 0)) "agreement" else
    if (isTRUE(coefficients["fleiss", 4] < 0)) "disagreement" else "inconclusive"

  used <- vapply(seq_len(nrow(w)), function(k) sum(people * (x == k), na.rm = TRUE), 0)
  c(
    list(n = sum(people), n_dropped = n_dropped + sum(freq[!kept]), verdict = verdict, fleiss_kappa = fleiss,
      light_kappa = mean(pairs$kappa, na.rm = TRUE), n_raters = ncol(x), n_ratings = sum(used), n_compared = sum(people[m > 1]),
      coefficients.estimate = coefficients[, 1], coefficients.std_error = coefficients[, 2],
      coefficients.ci_low = coefficients[, 3], coefficients.ci_high = coefficients[, 4],
      raters.rater = colnames(x), raters.n = colSums(people * rated),
      raters.agreement = 1 - colSums(people * departure) / colSums(people * rated * (m > 1)),
      categories.category = scale$rows, categories.n = used, categories.share = used / sum(used), original = original),
    lapply(pairs[c("agreement", "disagreement", "mutual_information")], mean, na.rm = TRUE), alike,
    unlist(list(pairs = pairs), recursive = FALSE), crosstab_fields(scale, weights = w)
  )
}
