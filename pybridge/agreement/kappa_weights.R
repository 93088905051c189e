# How far each pair of categories agrees. `weights` is NULL, a name or a matrix, and `places` are the categories' values.
function(weights, places, square = TRUE) {
  if (is.null(weights) || (is.character(weights) && length(places) < 3)) return(diag(length(places)))
  if (is.character(weights)) {
    if (is.unsorted(places) && is.unsorted(-places)) places <- seq_along(places)
    distance <- abs(outer(places, places, "-")) / diff(range(places))
    return(1 - switch(weights, linear = distance, quadratic = distance^2))
  }
  if (square && all(diag(weights) == 0) && max(weights) > 0) 1 - weights / max(weights) else weights
}
