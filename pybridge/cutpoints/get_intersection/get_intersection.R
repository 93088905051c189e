function(...) {
  points <- UncertainInterval::get.intersection(...)
  list(point = if (length(points)) points[length(points)] else NA, points = points)
}
