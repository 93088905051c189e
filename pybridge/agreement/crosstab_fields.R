# Matrices on a scale, as fields.
function(scale, ...) {
  tables <- lapply(list(...), function(x) list(`a \\ b` = scale$rows, columns = scale$columns, cells = x))
  unlist(tables, recursive = FALSE)
}
