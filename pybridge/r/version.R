function(package) {
  if (package == "R") return(list(version = as.character(getRversion())))
  found <- suppressMessages(requireNamespace(package, quietly = TRUE))
  list(version = if (found) as.character(getNamespaceVersion(package)) else character())
}
