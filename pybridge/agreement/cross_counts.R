# The people in each cell of two factors.
function(a, b, freq = NULL) {
  unname(if (is.null(freq)) unclass(table(a, b)) + 0 else tapply(freq + 0, list(a, b), sum, default = 0))
}
