# `a` and `b` are two columns or, for several pairs, two data frames with a column for each pair.
function(a, b, by = NULL, freq = NULL, cuts.a = NULL, cuts.b = NULL, weights = NULL, levels = NULL, levels.b = levels,
         ..., test = "auto", alpha = 0.05) {
  named <- is.data.frame(a)
  if (is.null(freq)) freq <- rep(1, NROW(a))
  groups <- if (!is.null(by)) droplevels(if (is.factor(by)) by else factor(by, sort(unique(by), method = "radix")))
  cuts <- list(cuts.a, cuts.b)
  in_classes <- function(pair) {
    for (j in which(lengths(cuts) > 0)) {
      size <- length(cuts[[j]]) + 1
      other <- rating_scale(pair[3 - j])
      labels <- if (!is.null(levels)) list(levels, levels.b)[[j]] else if (length(cuts[[3 - j]]) == size - 1) 1:size - 1 else
        if (!length(cuts[[3 - j]]) && length(other$labels) == size && (other$numbers || is.ordered(pair[[3 - j]]))) other$labels else
          paste("class", 1:size)
      pair[[j]] <- ordered(findInterval(as_score(pair[[j]]), cuts[[j]]), 1:size - 1, labels)
    }
    pair
  }
  measured <- function(counts, scale, plain = NULL) {
    one_scale <- identical(scale$rows, scale$columns)
    found <- table_kappa(counts, scale$w, one.scale = one_scale)
    names(found)[names(found) == "p_value"] <- "kappa_p_value"
    if (one_scale && all(diag(scale$w) == 1) && sum(counts) > 0) {
      found <- c(found, table_gwet(counts, scale$w))
      found$original <- psych_kappa(counts, scale$w, plain = plain)
      if (!is.null(found$original)) found$kappa <- found$original$weighted.kappa
    }
    if (all(dim(counts) == 2)) {
      found$odds_ratio <- counts[1] * counts[4] / (counts[2] * counts[3])
      cells <- counts + 0.5 * any(counts == 0)
      woolf <- cells[1] * cells[4] / (cells[2] * cells[3]) * exp(stats::qnorm(0.975) * c(-1, 1) * sqrt(sum(1 / cells)))
      woolf <- ifelse(is.nan(found$odds_ratio) | found$odds_ratio == c(0, Inf), found$odds_ratio, woolf)
      found[c("odds_ratio_ci_low", "odds_ratio_ci_high")] <- as.list(woolf)
    }
    c(found, table_information(counts, scale$w, test, alpha))
  }

  rows <- list()
  used <- 0
  for (j in seq_len(if (named) ncol(a) else 1)) {
    pair <- in_classes(if (named) list(a[[j]], b[[j]]) else list(a, b))
    kept <- !is.na(pair[[1]]) & !is.na(pair[[2]]) & freq > 0
    scale <- weighted_scale(lapply(pair, `[`, kept), weights, levels = levels, levels.b = levels.b, square = FALSE, ...)
    table_of <- function(own) cross_counts(scale$ratings[[1]][own], scale$ratings[[2]][own], freq[kept][own])
    plain <- if (!named && is.null(by) && is.character(weights) && is.null(levels) && all(sapply(pair, is.numeric))) weights
    whole <- measured(table_of(TRUE), scale, plain)
    parts <- if (is.null(by)) list(whole) else lapply(base::levels(groups), function(group) {
      c(list(group = group), measured(table_of(which(groups[kept] == group)), scale))
    })
    used <- max(used, sum(sapply(parts, `[[`, "n")))
    rows <- c(rows, lapply(parts, c, if (named) list(a = names(a)[j], b = names(b)[j])))
  }
  table <- as_columns(rows, c("a", "b", "group", "n", "raw_agreement", "kappa", "ci_low", "ci_high", "agreement",
    "disagreement", "mutual_information", "g", "df", "p_value", "verdict", "odds_ratio"))
  names(whole) <- sub("^(ci_|interval)", "kappa_\\1", names(whole))
  tables <- crosstab_fields(scale, counts = table_of(TRUE), local = whole$local, weights = scale$w)
  whole$local <- NULL
  if (named && ncol(a) > 1) { # no one table stands for them all
    whole <- lapply(whole[names(whole) != "original"], function(x) if (is.character(x)) "none" else NA)
    whole[c("n", "verdict")] <- list(used, if (length(unique(table$verdict)) == 1) table$verdict[1] else "mixed")
    tables <- lapply(tables, function(x) character())
  }
  c(whole, tables, unlist(list(table = table), recursive = FALSE), list(n_dropped = sum(freq) - whole$n))
}
