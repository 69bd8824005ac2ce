# Lists the headers named as arguments and all that they include, each after those that it needs.
# takeaway.hpp includes the whole library, so only its own text counts, and that comes last.

function visit(header,    path, line, quoted, needs, count, i) {
  if (header in seen) return
  seen[header] = 1
  if (header == everything) return
  path = ENVIRON["TAKEAWAY_INCLUDE"] "/" header
  while ((getline line < path) > 0) {
    if (line ~ /^#include "takeaway\// && split(line, quoted, "\"")) needs[++count] = quoted[2]
  }
  close(path)
  for (i = 1; i <= count; i++) visit(needs[i])
  print header
}

BEGIN {
  everything = "takeaway/takeaway.hpp"
  seen["takeaway/platform/enter.hpp"] = seen["takeaway/platform/leave.hpp"] = 1  # they go around the whole
  for (argument = 1; argument < ARGC; argument++) visit(ARGV[argument])
  if (everything in seen) print everything
}
