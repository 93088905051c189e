function(...) {
  r <- UncertainInterval::nomogram(..., plot = FALSE)
  list(pre = r[1], post_pos = r[2], post_neg = r[3], min_lrpos = r[4], max_lrneg = r[5], minse = r[6], minsp = r[7])
}
