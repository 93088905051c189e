# A data frame of these columns, with each row as often as `freq` says.
function(columns, freq = NULL) {
  columns <- Filter(Negate(is.null), columns)
  if (!is.null(freq)) columns <- lapply(columns, rep, times = freq)
  list2DF(columns)
}
