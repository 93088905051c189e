function(ref, test, ..., select.max = "All", constraints = NULL, freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  limits <- eval(formals(UncertainInterval::ui.ordinal)$constraints)
  limits[pmatch(tolower(chartr("_", ".", names(constraints))), tolower(names(limits)))] <- constraints
  r <- UncertainInterval::ui.ordinal(d$ref, d$test, select.max, limits, ..., return.all = TRUE)
  columns <- function(t) list(
    lower = t$lowerbound, upper = t$upperbound, ui_sp = t$UI.Sp, ui_se = t$UI.Se, ui_acc = t$UI.Acc,
    ui_ratio = t$UI.ratio, ui_c = t$UI.C, ui_n = t$UI.n, mci_sp = t$MCI.Sp, mci_se = t$MCI.Se,
    mci_acc = t$MCI.Acc, mci_c = t$MCI.C, mci_n = t$MCI.n, loss = t$Loss
  )
  s <- r$data.table
  direction <- if (startsWith(as.character(s$dich.thresholds[1]), ">")) "<" else ">"
  y <- r$Youden
  c(
    d$people, three_way(d, r$candidates$lowerbound[1], r$candidates$upperbound[1], direction, r$intersection),
    list(
      original = r, direction = direction, lower = r$candidates$lowerbound[1], upper = r$candidates$upperbound[1],
      intersection = r$intersection,
      youden_j = y[1], youden_threshold = y[2], youden_sp = y[3], youden_se = y[4], youden_acc = y[5],
      youden_loss = y[6], auc = y[7]
    ),
    data_table = list(threshold = s$testscores, controls = s$d0, cases = s$d1, tp = s$TP, fp = s$FP,
      sensitivity = s$tpr, specificity = 1 - s$fpr, j = s$Y),
    intervals = columns(r$uncertain.interval), candidates = columns(r$candidates)
  )
}
