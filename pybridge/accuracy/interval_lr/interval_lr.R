function(ref, test, cuts = NULL, prevalence = NULL, interval = "auto", alpha = 0.05, freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  labelled <- is.factor(test) && anyNA(suppressWarnings(as.numeric(levels(test))))
  name <- function(x) ifelse(labelled & x %in% seq_along(levels(test)), levels(test)[match(x, seq_along(levels(test)))], sprintf("%.12g", x))
  if (is.null(cuts)) {
    scores <- sort(unique(d$test))
    bands <- name(scores)
    cuts <- scores[-1]
  } else {
    if (is.character(cuts)) cuts <- match(cuts, levels(test))
    ends <- name(cuts)
    inner <- paste(ends[-length(ends)], "to below", ends[-1], recycle0 = TRUE)
    bands <- c(paste("below", ends[1]), inner, paste(ends[length(ends)], "or higher"))
  }
  band <- findInterval(d$test, cuts) + 1
  cases <- tabulate(band[d$ref == 1], length(bands))
  controls <- tabulate(band[d$ref == 0], length(bands))
  ratios <- likelihood_ratios(cases, controls, alpha, interval)
  after <- if (is.null(prevalence)) share_intervals(cases, cases + controls, alpha, interval) else post_test(ratios, prevalence)
  names(after) <- c("post_test", "post_test_ci_low", "post_test_ci_high", "post_test_interval")
  table <- data.frame(band = bands, cases, controls, ratios, after)
  c(d$people, list(original = table, prevalence = if (is.null(prevalence)) mean(d$ref) else prevalence), table = table)
}
