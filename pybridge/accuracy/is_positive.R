# 1 for a positive result, 0 for a negative one and NA for none: from a threshold on, or by the result's label.
function(test, threshold = NULL, direction = NULL, label = NULL, diseased = NULL) {
  given <- function(x) !is.null(x) && !is.na(x)
  if (given(threshold)) {
    if (is.character(threshold)) threshold <- match(threshold, levels(test))
    return(as.integer(if (direction == "<") as_score(test) >= threshold else as_score(test) <= threshold))
  }
  labels <- attr(test, "labels")
  if (!given(label)) {
    seen <- as.character(unique(stats::na.omit(test)))
    words <- if (is.numeric(test) && !is.null(labels)) names(labels)[match(seen, labels)] else seen
    plain <- plain_label(words)
    yes <- plain %in% c("1", "true", "positive", "pos", "+")
    if (all(yes | plain %in% c("0", "false", "negative", "neg", "-"))) {
      return(ifelse(is.na(test), NA, as.integer(as.character(test) %in% seen[yes])))
    }
    label <- if (!is.null(labels) && all(labels[words] %in% 0:1)) 1 else diseased
  }
  ifelse(is.na(test), NA, is_case(test, label, labels))
}
