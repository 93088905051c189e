# The categories of a table's rows and columns with their weights, and the ratings as factors. The first column of
# ratings makes the rows. Unless the table is `square`, a matrix of weights may give each side its own categories.
function(columns, weights = NULL, weights.rows = NULL, weights.columns = NULL, levels = NULL, levels.b = levels,
         square = TRUE) {
  listed <- function(x) if (is.null(x)) NULL else rating_scale(list(x))$ratings[[1]]
  all <- rating_scale(columns)
  sides <- list(listed(levels), listed(levels.b))
  if (!is.null(weights.rows)) {
    dimnames(weights) <- list(listed(weights.rows), listed(weights.columns))
    if (is.null(levels)) sides <- dimnames(weights)[c(1, 2 - square)]
    weights <- weights[sides[[1]], sides[[2]], drop = FALSE]
  } else if (is.null(levels)) {
    sides <- if (!square) lapply(1:2, function(j) rating_scale(columns[j])$labels)
    if (!identical(dim(weights), lengths(sides))) sides <- list(all$labels, all$labels)
  } else if (!identical(dim(weights), lengths(sides))) {
    sides <- rep(list(rating_scale(lapply(sides, function(x) ordered(x, x)))$labels), 2)
  }
  places <- if (is.null(levels) && all$numbers) suppressWarnings(as.numeric(sides[[1]])) else seq_along(sides[[1]])
  list(rows = sides[[1]], columns = sides[[2]], w = unname(kappa_weights(weights, places, square)),
    ratings = Map(factor, all$ratings, sides[pmin(seq_along(columns), 2)]))
}
