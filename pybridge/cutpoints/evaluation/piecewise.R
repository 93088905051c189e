# The rule with these decisions below the first cut, on it, between it and the next, and so on.
function(cuts, decisions) {
  function(x) decisions[findInterval(x, cuts) + findInterval(x, cuts, left.open = TRUE) + 1]
}
