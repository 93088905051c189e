# A factor of the groups. Spellings that differ only in case or spaces are one group, unless they are a factor's levels.
function(by) {
  if (!is.character(by)) return(if (!is.null(by)) as.factor(by))
  plain <- plain_label(by)
  factor(by[match(plain, plain)])
}
