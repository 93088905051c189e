# Where f rises through zero between 0 and 1; an end if it does not.
function(f) {
  if (f(1e-13) > 0) return(0)
  if (f(1) <= 0) 1 else stats::uniroot(f, c(1e-13, 1), tol = 1e-16)$root
}
