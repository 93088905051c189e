# UncertainInterval's indices under pybridge's names, with intervals from the table of decisions.
function(i, controls, cases, alpha) {
  last <- length(controls)
  right <- c(sum(cases), cases[last], controls[1], controls[1], cases[last], controls[1] + cases[last])
  wrong <- c(sum(controls), cases[1], controls[last], cases[1], controls[last], cases[1] + controls[last])
  c(
    list(counts.controls = controls, counts.cases = cases, prevalence = i[1], accuracy = i[2], balance = i[3],
      specificity = i[4], sensitivity = i[5], npv = i[6], ppv = i[7], snpv = i[8], sppv = i[9], lr_negative = i[10],
      lr_positive = i[11], auc = i[12]),
    intervals = share_intervals(right, right + wrong, alpha)[1:3] + ifelse(right + wrong > 0, 0, NA)
  )
}
