# Likelihood ratios with log intervals, and the predictive values that they give at one half and at `prevalence`.
function(controls, cases, prevalence, alpha) {
  ratio <- function(right, wrong, zone) {
    a <- c(right[zone], sum(right), wrong[zone], sum(wrong))
    b <- a + 0.5
    limits <- exp(log(b[1] / b[2] / (b[3] / b[4])) + c(-1, 1) * stats::qnorm(1 - alpha / 2) * sqrt(sum(c(1, -1) / b)))
    plain <- a[1] / a[2] / (a[3] / a[4])
    c(plain, min(limits[1], plain), max(limits[2], plain))
  }
  against <- ratio(controls, cases, 1)
  support <- ratio(cases, controls, 3)
  chance <- function(odds) stats::plogis(log(odds))
  values <- list(lr_negative = 1 / against[c(1, 3, 2)], snpv = chance(against), lr_positive = support, sppv = chance(support))
  if (!is.null(prevalence)) {
    values$npv_at_prevalence <- chance(against * (1 - prevalence) / prevalence)
    values$ppv_at_prevalence <- chance(support * prevalence / (1 - prevalence))
  }
  stats::setNames(unlist(values), c(t(outer(names(values), c("", "_ci_low", "_ci_high"), paste0))))
}
