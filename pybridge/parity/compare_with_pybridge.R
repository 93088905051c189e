# Sets each of R's values beside pybridge's, and stops if one differs for no known reason.
function(results, file) {
  ours <- read.csv(file, colClasses = c(value = "character", known_difference = "character"), encoding = "UTF-8")
  theirs <- Map(function(step, field, i) unname(results[[step]][[field]][i]), ours$step, ours$field, ours$position)
  equal <- as.logical(Map(function(r, value, tolerance) {
    if (is.na(r) || is.na(value)) return(is.na(r) && is.na(value))
    if (is.character(r)) r == value else r == as.numeric(value) || abs(r - as.numeric(value)) <= tolerance
  }, theirs, ours$value, ours$tolerance))
  ours$r <- vapply(theirs, format, "", digits = 15)
  wrong <- !equal & ours$known_difference == ""
  if (!all(equal)) print(ours[!equal, ], row.names = FALSE)
  cat(sum(equal), "equal,", sum(!equal & !wrong), "known differences,", sum(wrong), "mismatches\n")
  if (any(wrong)) stop("R and pybridge disagree.", call. = FALSE)
}
