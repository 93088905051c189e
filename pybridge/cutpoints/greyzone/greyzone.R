function(..., precision = 15) {
  r <- UncertainInterval::greyzone(..., precision = precision, return.all = TRUE)
  t <- r$table
  up <- startsWith(as.character(t$dich.thresholds[1]), ">")
  # R gives several scores for a bound that is crossed more than once. Take the one that decides most.
  bound <- function(name, pick) pick(r$thresholds.grey[startsWith(names(r$thresholds.grey), name)])
  neg <- bound("neg", if (up) max else min)
  pos <- bound("pos", if (up) min else max)
  c(
    list(neg = neg, pos = pos, lower = if (up) neg else pos, upper = if (up) pos else neg,
      direction = if (up) "<" else ">", pretest_prob = t$preodds[1] / (1 + t$preodds[1])),
    table = list(threshold = t$testscores, controls = t$d0, cases = t$d1, tp = t$TP, fp = t$FP,
      sensitivity = t$se, specificity = t$sp, lr_negative = t$neg.lr, lr_positive = t$pos.lr,
      posttest_odds_negative = t$negpostodds, posttest_odds_positive = t$pospostodds,
      posttest_prob_negative = t$negpostprob, posttest_prob_positive = t$pospostprob)
  )
}
