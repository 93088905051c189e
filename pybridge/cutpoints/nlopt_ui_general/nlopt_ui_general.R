function(...) {
  r <- UncertainInterval::nlopt.ui.general(...)
  list(
    original = r, lower = r$solution[1], upper = r$solution[2], intersection = r$intersection,
    direction = "<", # the only one that R supports here
    ui_sp = r$results[1], ui_se = r$results[2], status = r$status, message = r$message
  )
}
