# pROC's area over a range of specificity. Over its width it is a mean sensitivity, and it gets the exact interval of
# a proportion that is as precise. `sizes` are the independent controls and cases that the rows are worth.
function(controls, cases, direction, span, sizes, alpha = 0.05) {
  if (direction == ">") return(Recall(-controls, -cases, "<", span, sizes, alpha))
  curve <- pROC::roc(controls = controls, cases = cases, direction = "<", quiet = TRUE)
  area <- as.numeric(pROC::auc(curve, partial.auc = rev(span), partial.auc.focus = "specificity"))
  width <- diff(span)
  below <- function(x, others, open) findInterval(x, sort(others), left.open = open) / length(others)
  ramp <- function(x) pmin(pmax(x, span[1]), span[2]) - span[1]
  from <- below(cases, controls, TRUE)
  to <- below(cases, controls, FALSE)
  tied <- ((ramp(to)^2 - ramp(from)^2) / 2 + width * pmax(to - pmax(from, span[2]), 0)) / (to - from)
  found <- ifelse(to > from, tied, ramp(to)) / width
  missed <- sort(below(controls, cases, TRUE) + below(controls, cases, FALSE)) / 2
  ends <- span * length(controls)
  ends <- range(missed[pmin(pmax(c(floor(ends[1] + 1e-6) + 1, ceiling(ends[2] - 1e-6)), 1), length(controls))])
  moves <- pmin(pmax(missed, ends[1]), ends[2]) / width
  variance <- sum(c(stats::var(moves), stats::var(found)) / sizes, na.rm = TRUE)
  share <- min(area / width, 1)
  worth <- min(sizes[2], 4 * sizes[1] * width, if (min(variance, share, 1 - share) > 1e-14) share * (1 - share) / variance)
  list(
    partial_auc = area, partial_ci_low = width * stats::qbeta(alpha / 2, share * worth, (1 - share) * worth + 1),
    partial_ci_high = width * stats::qbeta(1 - alpha / 2, share * worth + 1, (1 - share) * worth)
  )
}
