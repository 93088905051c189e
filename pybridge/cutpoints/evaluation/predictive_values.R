# Likelihood ratios, and the predictive values that they give at one half and at `prevalence`.
function(controls, cases, prevalence, alpha) {
  ratios <- matrix(NA, 3, 3)
  if (sum(cases) && sum(controls)) ratios <- unname(as.matrix(likelihood_ratios(cases, controls, alpha)[1:3]))
  ratios[cases + controls == 0, ] <- NA
  against <- 1 / ratios[1, c(1, 3, 2)]
  support <- ratios[3, ]
  chance <- function(odds) stats::plogis(log(odds))
  values <- list(lr_negative = ratios[1, ], snpv = chance(against), lr_positive = support, sppv = chance(support))
  if (!is.null(prevalence)) {
    values$npv_at_prevalence <- chance(against * (1 - prevalence) / prevalence)
    values$ppv_at_prevalence <- chance(support * prevalence / (1 - prevalence))
  }
  stats::setNames(unlist(values), c(t(outer(names(values), c("", "_ci_low", "_ci_high"), paste0))))
}
