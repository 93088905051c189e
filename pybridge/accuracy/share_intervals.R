# Proportions with Wilson's intervals, and with exact ones where fewer than five people have either outcome.
function(hits, people, alpha = 0.05, interval = "auto") {
  people <- rep_len(people, length(hits))
  shares <- wilson(hits, people, alpha)
  exact <- interval == "auto" & pmin(hits, people - hits) < 5
  for (i in which(exact)) {
    shares$ci_low[i] <- stats::qbeta(alpha / 2, hits[i], people[i] - hits[i] + 1)
    shares$ci_high[i] <- stats::qbeta(1 - alpha / 2, hits[i] + 1, people[i] - hits[i])
  }
  list2DF(c(shares, list(interval = ifelse(exact, "Clopper-Pearson", "Wilson"))))
}
