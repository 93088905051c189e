# These columns of a list of rows. A cell that a row lacks is NA, and a column that all lack is left out.
function(rows, wanted) {
  wanted <- intersect(wanted, unlist(lapply(rows, names)))
  lapply(stats::setNames(nm = wanted), function(name) sapply(rows, function(row) if (is.null(row[[name]])) NA else row[[name]]))
}
