# 1 for those with the label `positive`, and 0 for the others. Without it, 1 and TRUE are cases, or else the last level.
function(ref, positive = NULL, labels = NULL) {
  number <- function(x) suppressWarnings(as.numeric(sub("^true$", "1", sub("^false$", "0", plain_label(x)))))
  classes <- sort(unique(ref))
  own <- as.character(classes)
  code <- if (is.numeric(ref) || is.null(labels)) number(own) else labels[own]
  name <- if (is.numeric(ref) && !is.null(labels)) names(labels)[match(classes, labels)] else own
  candidates <- if (!is.null(positive)) {
    list(name == positive, code == number(positive), plain_label(name) == plain_label(positive))
  } else {
    list(if (all(code %in% 0:1)) code == 1 else seq_along(own) == 2)
  }
  as.integer(ref %in% classes[which(Find(function(found) any(found, na.rm = TRUE), candidates, nomatch = FALSE))])
}
