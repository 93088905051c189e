# The people who have the outcome, which is the first column: `y` as 0 and 1, `row` as their place in the data, and
# the predictors as x1, x2 and so on, each numbers or a factor with its reference level first.
function(data, positive = NULL, reference.of = NULL, reference = NULL) {
  predictor <- function(x, first) {
    labels <- attr(x, "labels")
    if (is.numeric(x) && length(labels) && all(stats::na.omit(x) %in% labels)) x <- factor(x, sort(labels), names(sort(labels)))
    if (is.character(x)) x <- factor(x, sort(unique(x), method = "radix"))
    if (!is.factor(x)) x <- as.numeric(x)
    if (!length(first)) return(x)
    x <- factor(x, ordered = FALSE)
    stats::relevel(x, c(which(levels(x) == first), which(plain_label(levels(x)) == plain_label(first)))[1])
  }
  x <- lapply(seq_along(data)[-1], function(i) predictor(data[[i]], reference[reference.of == i - 1]))
  d <- list2DF(c(list(row = seq_len(nrow(data))), stats::setNames(x, paste0("x", seq_along(x)))))
  d <- d[!is.na(data[[1]]), ]
  d$y <- is_case(data[[1]][d$row], positive, attr(data[[1]], "labels"))
  d
}
