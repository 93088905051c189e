# `risks` is a data frame with a column per model or test, and `models` has their names.
function(ref, risks, models = names(risks), thresholds = (1:99) / 100, test.positive = NULL, alpha = 0.05,
         freq = NULL, positive = NULL) {
  as_risk <- function(x) {
    words <- (is.factor(x) || is.character(x)) && anyNA(suppressWarnings(as.numeric(as.character(stats::na.omit(x)))))
    if (words) is_positive(x, label = test.positive) else x
  }
  columns <- stats::setNames(lapply(risks, as_risk), paste0("model", seq_along(risks)))
  d <- do.call(complete_sample, c(list(ref), columns, list(freq = freq, positive = positive)))
  y <- d$ref
  n <- length(y)
  names <- c(models, "treat_all", "treat_none")
  risks <- c(d[names(columns)], list(rep(1, n), rep(-1, n)))
  odds <- thresholds / (1 - thresholds)
  # What treating by a model is worth in each person, at the i-th threshold.
  worth <- function(model, i) (risks[[model]] >= thresholds[i] * (1 - 1e-14)) * (y - (1 - y) * odds[i])
  table <- lapply(seq_along(names), function(model) sapply(seq_along(odds), function(i) mean(worth(model, i))))
  difference <- function(model, against) {
    each <- sapply(seq_along(odds), function(i) {
      gain <- worth(model, i) - worth(against, i)
      # The variance counts two more cases and two more controls whom the decisions treat differently.
      margin <- stats::qnorm(1 - alpha / 2) * sqrt(sum((gain - mean(gain))^2) + 2 * (1 + odds[i]^2)) / n
      mean(gain) + c(0, -1, 1) * margin
    })
    data.frame(
      threshold = thresholds, model = names[model], against = names[against], estimate = each[1, ], ci_low = each[2, ],
      ci_high = each[3, ]
    )
  }
  differences <- lapply(seq_along(models), function(model) {
    do.call(rbind, lapply(c(if (model > 1) 1, length(models) + 1:2), difference, model = model))
  })
  names(table) <- c(names(columns), "treat_all", "treat_none")
  c(d$people, table = c(list(threshold = thresholds), table), differences = do.call(rbind, differences))
}
