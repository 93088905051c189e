# `settings` has the user's options by method, and `takers` the methods that have all of them. `settled` has an oracle's
# answer for each step at which R went wrong in a known way, so that the later steps can still be compared.
function(ref, test, retest = NULL, reliability = NULL, method = "auto", others = NULL, takers = NULL, settings = list(),
         settled = list(), direction = "auto", by = NULL, cluster = NULL, accuracy = 0.8, prevalence = NULL,
         freq = NULL, positive = NULL) {
  beside <- list(retest = if (!is.null(retest)) as_score(retest), by = group_labels(by), cluster = cluster)
  d <- complete_sample(ref, test = test, beside = beside, freq = freq, positive = positive)
  found <- d$people
  if (!is.null(retest)) {
    pairs <- stats::na.omit(data.frame(d$test, d$retest))
    found$icc.n <- nrow(pairs)
    reliability <- if (is.null(settled$icc)) psych::ICC(pairs)$results["Single_random_raters", "ICC"] else settled$icc
  }
  scale <- all(d$test == round(d$test)) && diff(range(d$test)) <= 200
  usual <- if (scale && !is.null(reliability)) "rpv" else "rank_zones"
  chosen <- !method %in% c("auto", "all")
  lead <- if (chosen) method else if (method == "all" || is.null(takers) || usual %in% takers) usual else takers[1]
  if (!is.null(settings$cutpoint$cost.ratio)) settings$cutpoint$prevalence <- prevalence
  settings$rpv$reliability <- reliability
  if (lead == "rpv" && !chosen && is.null(settings$rpv[["ordered"]])) settings$rpv$ordered <- TRUE
  settings$youden$direction <- direction

  fit <- function(name, ref = d$ref, test = d$test, own = settled[[name]], ...) {
    if (!is.null(own)) return(c(own, decide = piecewise(own$cuts, own$decisions), possible = list(unique(own$decisions))))
    call <- function(...) do.call(name, c(list(ref, test), utils::modifyList(as.list(settings[[name]]), list(...))))
    result <- call(...)
    if (name == "ui_binormal" && is.null(settings[[name]]$box.cox) && !result$fits) result <- call(box.cox = TRUE)
    rule_of(result, list(ref = ref, test = test))
  }
  curve <- if (is.null(settled$roc)) roc(d$ref, d$test, direction, cluster = d$cluster) else settled$roc
  rules <- sapply(c(lead, setdiff(others, lead), "youden"), fit, simplify = FALSE)
  informative <- curve$ci_low > 0.5
  withheld <- !informative && !chosen
  rules$youden$lower <- rules$youden$upper <- rules$youden$threshold
  if (withheld) rules[[1]][c("lower", "upper", "possible", "decide")] <- list(NA, NA, 2, piecewise(numeric(), 2))

  zones <- lapply(rules, function(rule) rule$decide(d$test))
  figures <- do.call(rbind, lapply(zones, function(zone) with(figure_counts(d$ref, zone), unname(hits) / among)))
  inside <- t(vapply(zones, function(zone) errors_inside(d$ref, zone, zones$youden), numeric(2)))
  ends <- t(vapply(rules, function(rule) as.numeric(c(rule$lower, rule$upper)), numeric(2)))
  # The cuts for quality.threshold, which is given the decisions as scores if they are out of order.
  rising <- order(d$test, decreasing = rules[[1]]$direction == ">")
  zone <- zones[[1]][rising]
  cuts <- if (is.unsorted(zone) || all(zone == 1)) c(1, 1) else if (2 %in% zone) range(d$test[rising][zone == 2]) else
    d$test[rising][zone == 3][1]
  found <- c(found, list(
    quality.threshold = cuts[1], quality.threshold_upper = cuts[2],
    method = lead, lower = ends[1, 1], upper = ends[1, 2], informative = informative, reliability = reliability,
    validated.apparent = figures[1, 1:8], roc.auc = curve$auc, roc.ci_low = curve$ci_low,
    quality.counts.controls = tabulate(zones[[1]][d$ref == 0], 3), quality.counts.cases = tabulate(zones[[1]][d$ref == 1], 3),
    comparison.method = names(rules), comparison.lower = ends[, 1], comparison.upper = ends[, 2],
    comparison.accuracy_outside = figures[, "accuracy"], decide = rules[[1]]$decide
  ), comparison = as.data.frame(cbind(figures[, c(1:4, 6)], inside)))
  if (lead == "ui_binormal") found$transformed <- rules[[1]]$transformed
  if (is.null(by) && is.null(prevalence)) return(found)
  if (!is.null(prevalence)) {
    odds <- c(-1, 1) * (stats::qlogis(prevalence) - stats::qlogis(mean(d$ref)))
    found$at_prevalence.figure <- c("npv", "ppv")
    found$at_prevalence.apparent <- stats::plogis(stats::qlogis(figures[1, 3:4]) + odds)
  }
  held <- if (lead %in% c("rank_zones", "two_cutoffs", "ui_nonpar", "cutpoint")) rules[[1]]["direction"]
  refit <- function(ref, test, group) {
    own <- settled[[paste0("without.", group)]]
    tryCatch(do.call(fit, c(list(lead, ref, test, own), held)), error = function(e) NULL)
  }
  # Past this many groups, pybridge leaves them out in batches.
  groups <- length(unique(stats::na.omit(d$by)))
  batched <- groups > min(500, max(10, 1e7 %/% length(unique(d$test))))
  if (batched && !withheld) found$sites.validation.position <- seq_len(groups)
  c(found, sites = by_group(d, rules[[1]], rules$youden$lower, accuracy, prevalence, refit = if (!batched && !withheld) refit))
}
