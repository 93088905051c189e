# From two columns of risks, or from a `table` of moves whose rows and columns may have the labels `moves` and `classes`.
function(ref = NULL, old = NULL, new = NULL, cuts = "event_rate", step = NULL, table = NULL, moves = NULL,
         classes = NULL, interval = "auto", alpha = 0.05, freq = NULL, positive = NULL) {
  found <- list()
  if (is.null(table)) {
    d <- complete_sample(ref, old = old, new = new, freq = freq, positive = positive)
    ref <- d$ref
    idi <- Hmisc::improveProb(d$old, d$new, ref)
    if (is.null(step)) {
      if (is.character(cuts)) cuts <- sum(ref) / length(ref)
      edges <- sprintf(if (anyDuplicated(signif(cuts, 4))) "%.17g" else "%.4g", c(0, cuts, 1))
      bands <- paste(utils::head(edges, -1), "to", edges[-1])
      category <- lapply(d[c("old", "new")], function(risk) factor(findInterval(risk, cuts) + 1, seq_along(bands), bands))
      move <- sign(as.integer(category$new) - as.integer(category$old))
      crossed <- function(class) {
        c(list("old \\ new" = bands), as.data.frame.matrix(base::table(category$old[ref == class], category$new[ref == class])))
      }
      found <- c(list(cuts = cuts), categories_controls = crossed(0), categories_cases = crossed(1))
    } else {
      move <- sign(d$new - d$old) * (step == 0 | round(abs(d$new - d$old), 14) > step)
      found <- list(step = step)
    }
    found <- c(d$people, found)
  } else {
    # Labels that are all known give the order, and otherwise the positions do.
    place <- function(labels, ...) {
      known <- sapply(list(...), function(spellings) match(TRUE, plain_label(labels) %in% spellings))
      if (anyNA(known)) seq_along(known) else known
    }
    table <- table[
      place(moves, "down", c("unchanged", "same"), "up"),
      place(classes, c("controls", "control", "nonevents", "non-events", "0", "false"), c("cases", "case", "events", "1", "true"))
    ]
    ref <- rep(col(table) - 1, table)
    move <- rep(row(table) - 2, table)
    idi <- list(idi = NA, se.idi = NA)
    found <- list(n = length(ref), n_dropped = 0, n_cases = sum(ref))
  }
  n <- length(ref)
  excess <- c(n, 1) * mean(ref) * mean(1 - ref)
  of_cases <- (1 - 2 * mean(ref))^2 / excess[1] # the relative variance that the share of cases gives `excess`
  statistics <- function(move, ref) {
    # Hmisc knows the continuous NRI only, which counts the other forms' moves if the risks are the moves.
    h <- Hmisc::improveProb(rep(0.5, length(ref)), 0.5 + move / 2, ref)
    counts <- matrix(tabulate(move + 2 + 6 * ref, 9), 3)
    k <- suppressMessages(suppressWarnings(psych::cohen.kappa(counts)))
    error <- if (k$var.kappa * length(ref) > 1e-14) sqrt(k$var.kappa) else 0 # what is less is rounding
    list(
      counts = counts, original = h, estimate = c(k$kappa, h$nri * excess, h$nri, h$nri.ev, h$nri.ne, idi$idi),
      std_error = c(error, sqrt(h$se.nri^2 + h$nri^2 * of_cases) * excess, h$se.nri, h$se.nri.ev, h$se.nri.ne, idi$se.idi)
    )
  }
  plain <- statistics(move, ref)
  counts <- plain$counts
  # Bonett and Price add a person to each kind of move in each class.
  adjusted <- interval == "auto" && min(counts[-2, -2]) < 5
  centre <- if (adjusted) statistics(c(move, -1, 1, -1, 1), c(ref, 0, 0, 1, 1)) else plain
  margin <- stats::qnorm(1 - alpha / 2) * centre$std_error
  most <- c(1, Inf, Inf, 2, 1, 1, 2)
  p_value <- function(estimate, error) 2 * stats::pnorm(-abs(ifelse(estimate == 0 & error == 0, 0, estimate / error)))
  expected <- outer(rowSums(counts), colSums(counts)) / n
  chance <- sum(diag(expected)) / n
  null_variance <- (chance + chance^2 - sum(diag(expected) * (rowSums(counts) + colSums(counts))) / n^2) / n
  null_error <- if (null_variance * n > 1e-14) sqrt(null_variance) / (1 - chance) else 0
  names <- c("kappa", "excess_correct", "excess_share", "nri", "nri_events", "nri_nonevents", "idi")
  c(found, stats::setNames(as.list(plain$estimate), names), list(
    p_value = p_value(centre$estimate, centre$std_error)[1],
    p_value_v0 = if (null_error > 0) p_value(plain$estimate[1], null_error) else 1,
    interval = if (adjusted) "Bonett-Price" else "Wald",
    table.estimate = plain$estimate, table.std_error = plain$std_error,
    table.ci_low = pmin(pmax(centre$estimate - margin, -most), plain$estimate),
    table.ci_high = pmax(pmin(centre$estimate + margin, most), plain$estimate),
    table.p_value = p_value(centre$estimate, centre$std_error),
    counts.controls = counts[, 1], counts.cases = counts[, 3], expected.controls = expected[, 1],
    expected.cases = expected[, 3], original = plain$original
  ))
}
