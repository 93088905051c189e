function(ref, test, ..., freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  # R insists on whole numbers, though only their order matters; so continuous scores go as ranks.
  scores <- sort(unique(d$test))
  whole <- all(scores == round(scores))
  back <- function(x) if (whole) x else scores[x]
  r <- UncertainInterval::greyzone(d$ref, if (whole) d$test else match(d$test, scores), ..., return.all = TRUE)
  t <- r$table
  direction <- if (startsWith(as.character(t$dich.thresholds[1]), ">")) "<" else ">"
  # R gives several scores for a bound that is crossed more than once. Take the one that decides most.
  bound <- function(name, pick) back(as.numeric(pick(r$thresholds.grey[startsWith(names(r$thresholds.grey), name)])))
  neg <- bound("neg", if (direction == "<") max else min)
  pos <- bound("pos", if (direction == "<") min else max)
  ends <- if (direction == "<") c(neg, pos) else c(pos, neg)
  c(
    d$people, three_way(d, ends[1], ends[2], direction),
    list(original = r, neg = neg, pos = pos, lower = ends[1], upper = ends[2], direction = direction,
      pretest_prob = t$preodds[1] / (1 + t$preodds[1])),
    table = list(threshold = back(t$testscores), controls = t$d0, cases = t$d1, tp = t$TP, fp = t$FP,
      sensitivity = t$se, specificity = t$sp, lr_negative = t$neg.lr, lr_positive = t$pos.lr,
      posttest_odds_negative = t$negpostodds, posttest_odds_positive = t$pospostodds,
      posttest_prob_negative = t$negpostprob, posttest_prob_positive = t$pospostprob)
  )
}
