function(ref, test, ..., intersection = NULL, box.cox = FALSE, freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  power <- if (isTRUE(box.cox)) unname(car::powerTransform(d$test)$roundlam) else if (!isFALSE(box.cox)) box.cox
  forward <- function(x) if (is.null(power) || is.null(x)) x else car::bcPower(x, power)
  back <- function(x) if (is.null(power)) x else if (power == 0) exp(x) else pmax(power * x + 1, 0)^(1 / power)
  r <- UncertainInterval::ui.binormal(d$ref, forward(d$test), ..., intersection = forward(intersection))
  p <- r$results
  at <- back(c(r$solution, r$intersection))
  direction <- if (p["mu0"] > p["mu1"]) ">" else "<"
  # Whether a class strays from its normal distribution by over a tenth of its people, and beyond chance (Lilliefors).
  scores <- sort(unique(forward(d$test)))
  between <- (scores[-1] + scores[-length(scores)]) / 2
  strays <- function(x) {
    max(abs(stats::ecdf(x)(between) - stats::pnorm(between, mean(x), stats::sd(x)))) > max(0.1, 1.03 / sqrt(length(x)))
  }
  c(
    d$people, fits = !any(tapply(forward(d$test), d$ref, strays)), three_way(d, at[1], at[2], direction, at[3]),
    list(
      original = r, lower = at[1], upper = at[2], intersection = at[3],
      direction = direction, ui_sp = p[1], ui_se = p[2], mu0 = p["mu0"],
      sd0 = p["sd0"], mu1 = p["mu1"], sd1 = p["sd1"], status = r$status, message = r$message
    ),
    if (!is.null(power)) list(box_cox = power)
  )
}
