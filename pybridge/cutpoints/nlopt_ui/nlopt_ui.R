function(...) {
  r <- UncertainInterval::nlopt.ui(...)
  p <- r$results
  list(
    original = r, lower = r$solution[1], upper = r$solution[2], intersection = r$intersection,
    direction = if (p["mu0"] > p["mu1"]) ">" else "<", ui_sp = p[1], ui_se = p[2], mu0 = p["mu0"],
    sd0 = p["sd0"], mu1 = p["mu1"], sd1 = p["sd1"], status = r$status, message = r$message
  )
}
