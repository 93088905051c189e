# The likelihood ratio of each result, with the log interval or, where a cell is small, Donner and Zou's.
function(cases, controls, alpha = 0.05, interval = "auto") {
  top <- share_intervals(cases, sum(cases), alpha, interval)
  bottom <- share_intervals(controls, sum(controls), alpha, interval)
  ratio <- top$estimate / bottom$estimate
  margin <- stats::qnorm(1 - alpha / 2) * sqrt(1 / cases - 1 / sum(cases) + 1 / controls - 1 / sum(controls))
  # The smaller root of (p - r q)^2 = (p - lowest p)^2 + r^2 (highest q - q)^2.
  lowest <- function(p, q) {
    constant <- p$ci_low * (2 * p$estimate - p$ci_low)
    square <- q$estimate^2 - (q$ci_high - q$estimate)^2
    half <- p$estimate * q$estimate
    ifelse(constant == 0, 0, constant / (half + sqrt(pmax(half^2 - square * constant, 0))))
  }
  small <- top$interval != "Wilson" | bottom$interval != "Wilson"
  list2DF(list(
    estimate = ratio, ci_low = ifelse(small, lowest(top, bottom), exp(log(ratio) - margin)),
    ci_high = ifelse(small, 1 / lowest(bottom, top), exp(log(ratio) + margin)),
    interval = ifelse(small, "MOVER", "log")
  ))
}
