# The categories of some columns of ratings, in order. Factors that are ordered, or whose levels are numbers, keep their
# unused levels. Returns the `labels`, whether they are all `numbers`, and each column's ratings as those labels.
function(columns) {
  number <- function(x) suppressWarnings(as.numeric(x))
  is_numbers <- function(x) !is.character(x) && (!is.factor(x) || all(is.finite(number(levels(x)))))
  spelt <- function(x, values) if (is_numbers(x)) sprintf("%.15g", number(values) + 0) else as.character(values)
  own <- lapply(columns, function(x) {
    if (!is.factor(x)) return(spelt(x, sort(unique(x), method = "radix")))
    if (is.ordered(x)) return(spelt(x, levels(x)))
    if (is_numbers(x)) spelt(x, sort(number(levels(x)))) else sort(levels(droplevels(x)), method = "radix")
  })
  labels <- unique(unlist(own, use.names = FALSE))
  numbers <- all(vapply(columns, is_numbers, TRUE)[lengths(own) > 0])
  whole <- own[vapply(columns, is.ordered, TRUE) & lengths(own) == length(labels)]
  labels <- if (length(whole)) whole[[1]] else if (numbers) labels[order(number(labels))] else sort(labels, method = "radix")
  ratings <- lapply(columns, function(x) {
    values <- if (is.factor(x)) levels(x) else unique(x[!is.na(x)])
    spelt(x, values)[if (is.factor(x)) as.integer(x) else match(x, values)]
  })
  list(labels = labels, numbers = numbers, ratings = ratings)
}
