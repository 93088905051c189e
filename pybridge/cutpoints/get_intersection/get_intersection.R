function(ref, test, ..., model = "kernel", freq = NULL, positive = NULL) {
  d <- complete_sample(ref, test = test, freq = freq, positive = positive)
  points <- UncertainInterval::get.intersection(d$ref, d$test, model = model, ...)
  c(d$people, list(original = points, point = rev(points)[1], points = points, model = model))
}
