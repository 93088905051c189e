# pROC's curve, with the scores negated if cases score lower, since its tests are meant for curves of one direction.
# Its own "auto" compares medians, which can give an area below one half.
function(ref, scores, direction = "auto") {
  curve <- function(x) pROC::roc(ref, x, levels = c(0, 1), direction = "<", quiet = TRUE)
  found <- curve(if (direction == ">") -scores else scores)
  if (direction == "auto") {
    direction <- if (found$auc > 0.5 - 1e-14) "<" else ">"
    if ((stats::median(found$controls) <= stats::median(found$cases)) != (direction == "<")) {
      message("The medians point the other way than the area, so a plain pROC::roc would give an area below one half.")
    }
    if (direction == ">") found <- curve(-scores)
  }
  found$side <- direction
  # DeLong's placements: for each person, the share of the other class who score lower.
  ranks <- split(rank(found$predictor), found$response)
  found$placed <- Map(function(own, other) (own - rank(own)) / length(other), ranks, rev(ranks))
  found
}
