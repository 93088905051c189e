# The first positive score of the most sensitive cut that has the largest Youden index.
function(ref, test, direction) {
  if (length(unique(ref)) < 2) return(NA)
  scores <- sort(unique(test), decreasing = direction == ">")
  from <- function(class) rev(cumsum(rev(as.numeric(tabulate(match(test[ref == class], scores), length(scores))))))
  scores[which.max(from(1) * sum(ref == 0) - from(0) * sum(ref == 1))]
}
