function(ref, old = NULL, new = NULL, move = NULL, cuts = NULL, step = NULL, alpha = 0.05) {
  if (identical(cuts, "event_rate")) cuts <- sum(ref) / length(ref)
  if (!is.null(cuts)) move <- sign(findInterval(new, cuts) - findInterval(old, cuts))
  if (!is.null(step)) move <- sign(new - old) * (step == 0 | round(abs(new - old), 14) > step)
  i <- if (is.null(old)) list(idi = NA, se.idi = NA) else Hmisc::improveProb(old, new, ref)
  # Hmisc knows the continuous NRI only, which counts the other forms' moves if the risks are the moves.
  h <- if (identical(step, 0)) i else Hmisc::improveProb(rep(0.5, length(ref)), 0.5 + move / 2, ref)
  counts <- matrix(tabulate(move + 2 + 6 * ref, 9), 3)
  k <- psych::cohen.kappa(counts, alpha = alpha)
  list(
    kappa = k$kappa, nri = h$nri, nri_events = h$nri.ev, nri_nonevents = h$nri.ne, idi = i$idi,
    counts.controls = counts[, 1], counts.cases = counts[, 3],
    table.estimate = c(k$kappa, NA, NA, h$nri, h$nri.ev, h$nri.ne, i$idi),
    table.std_error = c(sqrt(max(k$var.kappa, 0)), NA, NA, h$se.nri, h$se.nri.ev, h$se.nri.ne, i$se.idi)
  )
}
