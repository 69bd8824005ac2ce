# Cuts headers into tokens, without comments or spaces, and prints one a line:
#   FILE LINE KIND SPACED TEXT
# with tabs between. SPACED is 1 after a space. A directive is one token, and std::name is one word.
# Static assertions are left out, as the program has already passed them.

/^#pragma once/ || /^#include "takeaway\// { next }

/^#/ || directive != "" {
  if (!/"/) sub(/ *\/\/.*/, "")
  directive = directive $0
  if (sub(/ *\\$/, " ", directive)) next
  gsub(/  +/, " ", directive)
  add("directive", directive)
  directive = ""
  next
}

{ scan($0) }

function add(kind, text) {
  if (in_assertion || text == "static_assert") {
    depth += (text == "(") - (text == ")")
    in_assertion = depth > 0 || text != ";"
    return
  }
  print FILENAME "\t" FNR "\t" kind "\t" spaced "\t" text
  spaced = 0
}

function scan(line,    kind) {
  for (spaced = 1; line != ""; line = substr(line, RLENGTH + 1)) {
    kind = ""
    if (in_comment) {
      if (!match(line, /\*\//)) return
      RLENGTH = RSTART + 1
      in_comment = 0
    } else if (line ~ /^\/\//) return
    else if (match(line, /^\/\*/)) in_comment = 1
    else if (match(line, /^( +|\[\[nodiscard\]\])/)) kind = ""
    else if (match(line, /^(std::)?[A-Za-z_][A-Za-z0-9_]*/)) kind = "word"
    else if (match(line, /^[0-9]([eEpP][-+]|[A-Za-z0-9_.'])*/)) kind = "number"
    else if (match(line, /^("([^"\\]|\\.)*"|'([^'\\]|\\.)*')[a-z]*/)) kind = "quoted"
    else if (match(line, /^(::|->|&&|\|\||[=!]=|.)/)) kind = "sign"
    if (kind == "") spaced = 1
    else add(kind, substr(line, 1, RLENGTH))
  }
}
