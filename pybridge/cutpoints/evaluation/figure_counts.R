# For each figure, how many people it counts and among how many; with a row per `unit`. Zones are 1, 2 and 3.
function(ref, zone, unit = rep(1, length(ref)), weight = 1) {
  case <- ref == 1
  negative <- zone == 1
  positive <- zone == 3
  decided <- zone != 2
  right <- ifelse(case, positive, negative)
  among <- cbind(
    sensitivity = case & decided, specificity = !case & decided, npv = negative, ppv = positive, accuracy = decided,
    share_uncertain = TRUE, cases_missed = case, controls_flagged = !case, cases_found = case, controls_cleared = !case
  )
  counted <- cbind(right, right, right, right, right, !decided, negative, positive, positive, negative)
  list(hits = rowsum(weight * (among & counted), unit), among = rowsum(weight * among, unit))
}
