# Newcombe's form of Hanley and McNeil's variance of an area.
function(area, n0, n1) {
  others <- (n0 + n1) / 2 - 1
  area * (1 - area) * (1 + others * (1 - area) / (2 - area) + others * area / (1 + area)) / n0 / n1
}
