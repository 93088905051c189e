# Numbers. Labels that are numbers count as those, and other ordered labels as their positions.
function(x) {
  if (is.character(x)) x <- factor(x)
  if (!is.factor(x)) return(as.numeric(x))
  numbers <- suppressWarnings(as.numeric(levels(x)))
  if (all(is.finite(numbers)) && !anyDuplicated(numbers)) numbers[x] else as.numeric(x)
}
