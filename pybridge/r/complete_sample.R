# The people who have a diagnosis and every score in `...`: `ref` as 0 and 1, the scores as numbers, the columns of
# `beside` as they are, and in `people` how many there are.
function(ref, ..., beside = list(), freq = NULL, positive = NULL) {
  scores <- lapply(list(...), as_score)
  all <- per_person(c(list(ref = ref), scores, beside), freq)
  complete <- stats::complete.cases(all[c("ref", names(scores))])
  d <- lapply(all, function(column) column[complete])
  # R tabulates integers several times faster, and these cannot overflow.
  small <- function(x) if (all(x == round(x) & abs(x) < 1e4)) as.integer(x) else x
  d[names(scores)] <- lapply(d[names(scores)], small)
  d$ref <- is_case(d$ref, positive, attr(ref, "labels"))
  c(d, list(people = list(n = sum(complete), n_dropped = sum(!complete), n_cases = sum(d$ref))))
}
