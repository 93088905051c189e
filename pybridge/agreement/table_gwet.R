# Gwet's coefficient of two raters' table of counts.
function(counts, w, alpha = 0.05, wald = FALSE) {
  found <- agreement_coefficients(which(counts > 0, arr.ind = TRUE), counts[counts > 0], w, alpha, wald, "gwet")
  list(gwet = found[1], gwet_ci_low = found[3], gwet_ci_high = found[4])
}
