function(ref, markers, by = NULL, direction = "auto", interval = "auto", alpha = 0.05, freq = NULL, positive = NULL) {
  if (is.matrix(markers)) markers <- stats::setNames(as.data.frame(markers), paste("marker", seq_len(ncol(markers))))
  paired <- is.null(by)
  scores <- stats::setNames(as.list(markers), paste0("x", seq_along(markers)))
  if (!paired) {
    if (!is.factor(by)) groups <- sort(unique(by), method = "radix") else groups <- levels(by)
    scores$group <- match(by, groups)
    if (is.factor(by) && !anyNA(suppressWarnings(as.numeric(groups)))) groups <- as.numeric(groups)
  }
  d <- do.call(complete_sample, c(list(ref), scores, list(freq = freq, positive = positive)))
  if (paired) {
    names <- names(markers)
    refs <- rep(list(d$ref), length(names))
    curves <- Map(roc_curve, refs, d[names(scores)], direction)
    direction <- sapply(curves, `[[`, "side")
  } else {
    names <- groups[sort(unique(d$group))]
    refs <- split(d$ref, d$group)
    scores <- split(d$x1, d$group)
    if (direction == "auto") { # by the pairs within groups
      lead <- mapply(function(ref, x) sum(rank(x)[ref == 1] - (length(x) + 1) / 2), refs, scores)
      direction <- if (sum(lead) >= 0) "<" else ">"
    }
    curves <- Map(function(ref, x) if (all(0:1 %in% ref)) roc_curve(ref, x, direction) else list(auc = NA), refs, scores)
  }
  rows <- function(lists) do.call(rbind, lapply(unname(lists), as.data.frame))
  table <- data.frame(
    curve = names, estimate = sapply(curves, function(curve) as.numeric(curve$auc)),
    rows(lapply(curves, auc_limits, alpha, interval)), direction, cases = sapply(refs, sum),
    controls = sapply(refs, function(ref) sum(ref == 0)), row.names = NULL
  )
  usable <- which(pmin(table$cases, table$controls) > 1)
  pairs <- rows(utils::combn(usable, 2, simplify = FALSE, FUN = function(i) {
    c(list(a = names[i[1]], b = names[i[2]]), area_difference(curves[[i[1]]], curves[[i[2]]], paired, alpha, interval))
  }))
  pairs$p_holm <- stats::p.adjust(pairs$p_value, "holm")
  joint <- equal_areas(curves[usable], paired, interval)[c("chi_square", "df", "p_value", "method")]
  if (nrow(pairs) == 1) joint$p_value <- pairs$p_value
  c(d$people, list(original = list(areas = table, pairs = pairs)), joint, table = table, pairs = pairs)
}
