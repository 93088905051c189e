# How often a single cut is right among a rule's uncertain people, and the share of its errors that lie among them.
function(ref, zone, by_cut) {
  wrong <- by_cut == ifelse(ref == 1, 1, 3)
  c(accuracy_inside = mean(!wrong[zone == 2]), errors_inside = mean(zone[wrong] == 2))
}
