# Records what R returns for cases.json, with no Python involved. From the project's root:
#   Rscript r_reference/record.R
programs <- new.env()
for (file in list.files("pybridge", "[.]R$", full.names = TRUE, recursive = TRUE)) {
  assign(sub("[.]R$", "", basename(file)), eval(parse(file), programs), programs)
}

# JSON has lists of rows where R has matrices, objects of lists where it has data frames, and null where it has NA.
as_argument <- function(x) {
  if (!is.null(names(x)) && is.list(x[[1]])) return(list2DF(lapply(x, as_argument)))
  cells <- function(items) sapply(items, function(item) if (is.null(item)) NA else item)
  value <- if (!is.list(x)) x else if (is.list(x[[1]])) do.call(rbind, lapply(x, cells)) else cells(x)
  if (is.integer(value)) value + 0 else value
}

record <- function(case) {
  values <- suppressWarnings(suppressMessages(do.call(programs[[case$program]], lapply(case$arguments, as_argument))))
  values <- values[names(values) != "original" & !vapply(values, is.function, TRUE)]
  is_text <- vapply(values, is.character, TRUE)
  list(
    numbers = lapply(values[!is_text], function(x) paste(sprintf("%.17g", as.double(x)), collapse = " ")),
    text = lapply(values[is_text], function(x) I(unname(x)))
  )
}

cases <- jsonlite::read_json("r_reference/cases.json")
packages <- c("UncertainInterval", "psych", "lme4", "pROC", "epiR", "Hmisc", "rms", "irr", "DescTools", "car")
versions <- c(R = as.character(getRversion()), sapply(packages, function(p) unname(getNamespaceVersion(p))))
jsonlite::write_json(list(versions = as.list(versions), results = lapply(cases, record)),
  "r_reference/recordings.json", auto_unbox = TRUE, pretty = 1)
