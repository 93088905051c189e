# The rows that have a subject, a rater and a score, and in `n_dropped` the subjects and unnamed rows that this leaves out.
function(subject, rater, score) {
  kept <- !is.na(subject) & !is.na(rater) & !is.na(score)
  coded <- function(x) if (is.factor(x)) droplevels(x) else structure(match(x, own <- sort(unique(x), method = "radix")),
    levels = make.unique(if (is.numeric(x)) sprintf("%.15g", own) else as.character(own)), class = "factor")
  d <- list(subject = coded(subject[kept]), rater = coded(rater[kept]), score = score[kept])
  c(d, list(n_dropped = sum(is.na(subject)) + length(unique(subject[!is.na(subject)])) - nlevels(d$subject)))
}
