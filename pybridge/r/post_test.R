# The probability of disease after results with these likelihood ratios.
function(ratios, prevalence) {
  ratios[1:3] <- lapply(ratios[1:3], function(ratio) stats::plogis(stats::qlogis(prevalence) + log(ratio)))
  ratios
}
