function(ref, test, ..., intersection = NULL, box.cox = FALSE) {
  power <- if (isTRUE(box.cox)) unname(car::powerTransform(test)$roundlam) else if (!isFALSE(box.cox)) box.cox
  forward <- function(x) if (is.null(power) || is.null(x)) x else car::bcPower(x, power)
  back <- function(x) if (is.null(power)) x else if (power == 0) exp(x) else pmax(power * x + 1, 0)^(1 / power)
  r <- UncertainInterval::ui.binormal(ref, forward(test), ..., intersection = forward(intersection))
  p <- r$results
  c(
    list(
      lower = back(r$solution[1]), upper = back(r$solution[2]), intersection = back(r$intersection),
      direction = if (p["mu0"] > p["mu1"]) ">" else "<", ui_sp = p[1], ui_se = p[2], mu0 = p["mu0"],
      sd0 = p["sd0"], mu1 = p["mu1"], sd1 = p["sd1"], status = r$status, message = r$message
    ),
    if (!is.null(power)) list(box_cox = power)
  )
}
