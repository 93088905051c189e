script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
folder <- if (length(script)) dirname(gsub("~+~", " ", script, fixed = TRUE)) else "."
read_data <- function(name) unname(as.matrix(read.csv(file.path(folder, name), colClasses = "numeric")))

compare <- function(results) {
  ours <- read.csv(file.path(folder, "pybridge_values.csv"), colClasses = c(value = "character",
    known_difference = "character"))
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
