function(ref, test, ..., roll.length = NULL, reliability = NULL, ordered = FALSE, freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  # R fails on a window without a reliability, and loses scores that it prints as 1e+05.
  known <- is.null(roll.length) || !is.null(reliability)
  old <- options(scipen = 100)
  on.exit(options(old))
  r <- UncertainInterval::RPV(d$ref, d$test, ..., roll.length = roll.length,
    reliability = if (known) reliability else 1, digits = 22, use.perc = FALSE, show.table = TRUE)
  p <- r$parameters
  if (!known) p[c("reliability", "SEM", "rel.conf.level")] <- NA
  ends <- lapply(regmatches(r$ranges, gregexpr("-?[0-9]+", r$ranges)), as.numeric)
  bounds <- if (length(r$thresholds.UI) == 2 && all(is.finite(r$thresholds.UI))) r$thresholds.UI else c(NA, NA)
  v <- r$rel.pred.values
  s <- as.matrix(r$results)
  found <- c(d$people, list(
    original = r, lower = bounds[1], upper = bounds[2],
    counts.controls = r$table[1:3, 1], counts.cases = r$table[1:3, 2],
    prevalence = p["sample.prevalence"], pretest_prob = p["pretest.prob"], reliability = p["reliability"],
    sem = p["SEM"], roll_length = p["roll.length"], rel_conf_level = p["rel.conf.level"],
    decision_use = sub("Decision use = (.*)[.]", "\\1", r$messages[2]),
    decision_odds = p["decision.odds"], limit = p["limit"],
    ranges.decision = rep(c("negative", "uncertain", "positive"), lengths(ends) / 2),
    ranges.lower = matrix(unlist(ends), 2)[1, ], ranges.upper = matrix(unlist(ends), 2)[2, ],
    summary.n = s[1, ], summary.share = s[2, ], summary.correct = s[3, ],
    summary.share_of_controls = s[4, ], summary.share_of_cases = s[5, ], summary.odds = s[6, ],
    values.score = seq(min(d$test), max(d$test)), values.npv = v[1, ], values.ppv = v[2, ], values.snpv = v[3, ],
    values.sppv = v[4, ], values.ilr = v[5, ], values.posttest_odds = v[6, ], values.posttest_prob = v[7, ]
  ))
  if (ordered) utils::modifyList(found, rpv_in_order(d, found, ...)) else found
}
