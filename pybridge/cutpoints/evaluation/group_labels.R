# A factor of the groups, with numbers written in full.
function(by) {
  if (is.numeric(by) || is.logical(by)) by <- ifelse(is.na(by), NA, sprintf("%.15g", by + 0))
  if (!is.null(by)) as.factor(by)
}
