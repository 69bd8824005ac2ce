# Prints a program with its own headers in place, and without its includes of the library. The file
# that the variable LIBRARY names goes where the first of those was, or before the #if around it.

function is_readable(path,    line, status) {
  if (path in reading) return 1
  status = (getline line < path)
  close(path)
  return status >= 0
}

# Follows block comments and raw strings, in which a line is no directive. `closer` ends the open one.
function skip_text(line,    at, opener) {
  while (line != "") {
    if (closer != "") {
      if (!(at = index(line, closer))) return
      line = substr(line, at + length(closer))
      closer = ""
    }
    if (!match(line, /\/\/|\/\*|R"[^ ()"]*\(|"([^"\\]|\\.)*"|'([^'\\]|\\.)'/)) return
    opener = substr(line, RSTART, RLENGTH)
    line = substr(line, RSTART + RLENGTH)
    if (opener == "//") return
    if (opener == "/*") closer = "*/"
    if (opener ~ /^R/) closer = ")" substr(opener, 3, length(opener) - 3) "\""
  }
}

function read(path,    folder, line, directive, quoted, first) {
  if (path in reading || path in only_once) return
  reading[path] = 1
  folder = path
  sub(/[^\/]*$/, "", folder)
  for (first = 1; (getline line < path) > 0; first = 0) {
    if (first) sub(/^\357\273\277/, "", line)  # a byte order mark can only start a file
    directive = closer == "" && line ~ /^[ \t]*#/ ? line : ""
    gsub(/[ \t]/, "", directive)
    if (depth == 0) outside_conditions = count
    if (directive ~ /^#if/) depth++
    if (directive ~ /^#endif/) depth--
    skip_text(line)
    if (directive ~ /^#include[<"]takeaway\//) {
      if (library_at < 0) library_at = outside_conditions
    } else if (directive ~ /^#pragmaonce/) {
      only_once[path] = 1
    } else if (directive ~ /^#include"/ && split(line, quoted, "\"") && is_readable(joined(folder, quoted[2]))) {
      read(joined(folder, quoted[2]))
      continue
    } else {
      lines[count++] = line
      continue
    }
    if (closer == "*/") lines[count++] = substr(line, index(line, "/*"))
  }
  close(path)
  delete reading[path]
}

# One spelling for each file, so that #pragma once knows it again.
function joined(folder, name,    path) {
  path = name ~ /^\// ? name : folder name
  while (sub(/\/\.\//, "/", path) || sub(/\/[^\/.][^\/]*\/\.\.\//, "/", path)) continue
  return path
}

BEGIN {
  count = 0
  library_at = -1
  read(joined("./", ARGV[1]))
  for (i = 0; i <= count; i++) {
    while (i == library_at && ENVIRON["LIBRARY"] != "" && (getline text < ENVIRON["LIBRARY"]) > 0) print text
    if (i < count) print lines[i]
  }
}
