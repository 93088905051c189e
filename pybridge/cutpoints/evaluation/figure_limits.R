# A matrix of the figures with their limits, for `effects` rows per independent person. `possible` is the zones that
# the rule has: a figure that is 0 or 1 for want of a zone is so without doubt.
function(counts, possible, alpha = 0.05, effects = 1) {
  found <- share_intervals(c(counts$hits) / effects, c(counts$among) / effects, alpha)[1:3]
  found$estimate <- c(counts$hits / counts$among) # exactly, as it is set beside a target
  anyone <- figure_counts(rep(0:1, each = length(possible)), c(possible, possible))
  fixed <- c(anyone$hits == 0 | anyone$hits == anyone$among | counts$among == 0)
  limits <- vapply(found, function(x) ifelse(fixed, found$estimate, as.numeric(x)), numeric(10))
  rownames(limits) <- colnames(counts$among)
  limits
}
