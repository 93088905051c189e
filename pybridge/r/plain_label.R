# A label without what people vary by accident: case and spaces.
function(x) tolower(gsub("[[:space:]]+", " ", trimws(x)))
