function(...) {
  r <- UncertainInterval::ui.ordinal(..., return.all = TRUE)
  columns <- function(t) list(
    lower = t$lowerbound, upper = t$upperbound, ui_sp = t$UI.Sp, ui_se = t$UI.Se, ui_acc = t$UI.Acc,
    ui_ratio = t$UI.ratio, ui_c = t$UI.C, ui_n = t$UI.n, mci_sp = t$MCI.Sp, mci_se = t$MCI.Se,
    mci_acc = t$MCI.Acc, mci_c = t$MCI.C, mci_n = t$MCI.n, loss = t$Loss
  )
  d <- r$data.table
  y <- r$Youden
  c(
    list(
      lower = r$candidates$lowerbound[1], upper = r$candidates$upperbound[1], intersection = r$intersection,
      direction = if (startsWith(as.character(d$dich.thresholds[1]), ">")) "<" else ">",
      youden_j = y[1], youden_threshold = y[2], youden_sp = y[3], youden_se = y[4], youden_acc = y[5],
      youden_loss = y[6], auc = y[7]
    ),
    data_table = list(threshold = d$testscores, controls = d$d0, cases = d$d1, tp = d$TP, fp = d$FP,
      sensitivity = d$tpr, specificity = 1 - d$fpr, j = d$Y),
    intervals = columns(r$uncertain.interval), candidates = columns(r$candidates)
  )
}
