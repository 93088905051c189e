# Runs a program, and hands back what it returned, said or failed with. Nothing reaches the console.
function(program, arguments) {
  remarks <- character()
  keep <- function(kind, restart) function(condition) {
    if (!inherits(condition, "packageStartupMessage")) {
      text <- trimws(gsub("[[:space:]]+", " ", conditionMessage(condition)))
      remarks <<- c(remarks, paste0("R ", kind, ": ", text))
    }
    invokeRestart(restart)
  }
  # The user's own session may have other options, and they change what the packages compute.
  own <- options(OutDec = ".", scipen = 0, digits = 7, warn = 0, na.action = "na.omit", useFancyQuotes = FALSE,
    contrasts = c(unordered = "contr.treatment", ordered = "contr.poly"), error = NULL)
  language <- Sys.getenv("LANGUAGE", NA)
  Sys.setenv(LANGUAGE = "en") # known faults are told by their messages
  values <- list()
  discard <- file(nullfile(), "w")
  sink(discard)
  on.exit({
    sink()
    close(discard)
    options(own)
    if (is.na(language)) Sys.unsetenv("LANGUAGE") else Sys.setenv(LANGUAGE = language)
  })
  outcome <- tryCatch(
    withCallingHandlers({
      # By name, so that a program that records its call does not copy the data into it.
      symbols <- lapply(stats::setNames(nm = names(arguments)), as.name)
      values <- do.call(program, symbols, envir = list2env(arguments))
      values <- values[!names(values) %in% c("original", "decide")] # those are for R users
      values <- lapply(values, function(x) if (is.character(x)) as.vector(x) else as.double(x))
      "ok"
    }, warning = keep("warning", "muffleWarning"), message = keep("message", "muffleMessage")),
    error = function(condition) c("error", trimws(conditionMessage(condition))),
    interrupt = function(condition) "interrupt"
  )
  if (outcome[1] != "ok") values <- list()
  list(outcome, as.character(names(values)), values, unique(remarks))
}
