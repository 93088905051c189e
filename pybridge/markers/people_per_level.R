# The people and the cases per level of each predictor that is a factor, or has only the values 0 and 1.
function(d, predictors) {
  rows <- lapply(seq_along(predictors), function(i) {
    x <- d[[paste0("x", i)]]
    if (all(is.na(x)) || !(is.factor(x) || all(x %in% c(0, 1, NA)))) return(NULL)
    counts <- table(factor(x), factor(d$y, 0:1))
    data.frame(predictor = predictors[i], level = rownames(counts), n = rowSums(counts), cases = counts[, 2])
  })
  do.call(rbind, c(list(data.frame(predictor = character(), level = character(), n = numeric(), cases = numeric())), rows))
}
