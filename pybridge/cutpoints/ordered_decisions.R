# 1, 2 or 3 for negative, uncertain or positive, from the evidence against and for the disease along a rising scale.
# Isotonic regression comes to this: each zone is the shortest run from its end with the largest excess over the odds.
function(against, support, odds) {
  run <- function(more, less) {
    excess <- c(0, cumsum(more) - odds * cumsum(less))
    which(excess >= max(excess) - 1e-14 * sum(more))[1] - 1 # odds such as 11/9 are not exact
  }
  positive <- run(rev(support), rev(against))
  negative <- if (odds < 1) length(support) - positive else run(against, support)
  rep(1:3, c(negative, length(support) - negative - positive, positive))
}
