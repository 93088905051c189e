# What a rule does for everyone and in each group of `d$by`, beside one cut at `threshold`. `refit` finds the rule again
# in some of the people, so that each group can be judged by the rule from the others.
function(d, rule, threshold, accuracy = 0.8, prevalence = NULL, alpha = 0.05, refit = NULL) {
  zone <- rule$decide(d$test)
  by_cut <- three_way(d, NA, NA, rule$direction, threshold)$decide(d$test)
  effects <- 1
  if (!is.null(d$cluster)) { # Rao and Scott's design effect, with one wholly alike cluster's worth added
    k <- figure_counts(d$ref, zone, as.character(d$cluster))
    n <- colSums(k$among)
    p <- colSums(k$hits) / n
    effects <- (colSums((k$hits - t(p * t(k$among)))^2) + colSums(k$among^2) / n) / (n * p * (1 - p) + 1)
    effects <- pmax(effects, 1, na.rm = TRUE)
    if (nrow(k$hits) < 30) effects <- effects * (stats::qt(alpha / 2, nrow(k$hits) - 1) / stats::qnorm(alpha / 2))^2
  }
  followed <- c("npv", "ppv", "snpv", "sppv", "sensitivity", "specificity")
  limits <- function(rows, zones) figure_limits(figure_counts(d$ref[rows], zones), rule$possible, alpha, effects)
  in_a_row <- function(x) stats::setNames(c(t(x)), c(t(outer(rownames(x), c("", "_ci_low", "_ci_high"), paste0))))
  performance <- function(rows, zones) {
    people <- function(class) tabulate(zones[d$ref[rows] == class], 3) / max(effects)
    found <- c(predictive_values(people(0), people(1), prevalence, alpha), in_a_row(limits(rows, zones)[1:5, ]))
    if (length(unique(d$ref[rows])) < 2) found * NA else found
  }
  line <- function(rows) {
    single <- performance(rows, by_cut[rows])[followed]
    c(
      n = length(rows), prevalence = mean(d$ref[rows]), share_negative = mean(zone[rows] == 1),
      share_positive = mean(zone[rows] == 3), performance(rows, zone[rows]), in_a_row(limits(rows, zone[rows])[6:10, ]),
      stats::setNames(single, paste0("youden_", followed)),
      own_youden_threshold = best_cut(d$ref[rows], d$test[rows], rule$direction),
      errors_inside(d$ref[rows], zone[rows], by_cut[rows])["errors_inside"]
    )
  }
  everyone <- seq_along(zone)
  groups <- if (is.null(d$by)) list(all = everyone) else split(everyone, d$by, drop = TRUE)
  lines <- function(groups, line) as.data.frame(do.call(rbind, lapply(groups, line)))
  table <- lines(groups, line)
  summarise <- function(t) {
    reached <- cbind(t$npv >= accuracy, t$ppv >= accuracy, t$npv >= accuracy & t$ppv >= accuracy)
    with_prevalence <- function(x) {
      if (sum(!is.na(x)) > 2) suppressWarnings(stats::cor(table$prevalence, x, use = "complete.obs")) else NA
    }
    c(
      stats::setNames(colSums(reached, na.rm = TRUE), c("npv_reached", "ppv_reached", "both_reached")),
      stats::setNames(vapply(t[followed], with_prevalence, 0), paste0("r_", followed))
    )
  }
  single <- stats::setNames(table[paste0("youden_", followed)], followed)
  found <- c(
    d$people, accuracy = accuracy, youden_threshold = threshold, figures = as.data.frame(limits(everyone, zone)),
    overall = lines(list(everyone), line), table.group = list(names(groups)), table = table,
    summary = lines(list(table, single), summarise)
  )
  if (is.null(refit) || length(groups) < 2) return(found)
  left_out <- lines(seq_along(groups), function(group) {
    rows <- groups[[group]]
    other <- if (min(tabulate(d$ref[-rows] + 1, 2)) > 1) refit(d$ref[-rows], d$test[-rows], group)
    if (is.null(other)) other <- list(lower = NA, upper = NA, decide = function(x) rep(2, length(x)))
    zones <- other$decide(d$test[rows])
    c(lower = other$lower, upper = other$upper, share_uncertain = mean(zones == 2), performance(rows, zones)[followed])
  })
  found$validation.group <- names(groups)
  found$validation.position <- seq_along(groups)
  c(found, validation = c(left_out[c("lower", "upper", "share_uncertain", "npv", "ppv")], summary = as.list(summarise(left_out))))
}
