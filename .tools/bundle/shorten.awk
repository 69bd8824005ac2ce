# Joins headers, without their comments and needless spaces. The first file is the user's program,
# which is read only for the names that it uses. With abbreviate=1, frequent words become macros of
# two letters, which are undefined again at the end.

# These phrases are so common that each counts as one word.
BEGIN {
  phrase = "^(template <class|(if|static|inline) constexpr|const (noexcept|auto|std::uint64_t|Position& at)|budget& meter|" \
    "static_cast<std::(size_t|uint64_t)|return (true|false)|namespace takeaway(::detail)?|class Position = default_position)[^A-Za-z0-9_:]"
}

FILENAME == ARGV[1] {
  note_names($0)
  next
}

# Boost must not see the abbreviations, so they end before the headers that need it.
FNR == 1 { target = FILENAME ~ /\/(boost|big)\.hpp$/ ? "last" : "body" }

/^#pragma once/ || /^#include "takeaway\// { next }

/^#include </ && depth == 0 && target == "body" {
  if (!($2 in is_included)) includes = includes "#include" $2 "\n"
  is_included[$2] = 1
  next
}

/^#/ || continued {
  if (/^#if/) depth++
  if (/^#endif/) depth--
  note_names($0)
  if (!/"/) sub(/ *\/\/.*/, "")
  add(continued ? $0 "\n" : "\n" $0 "\n", "directive")
  continued = /\\$/
  next
}

{ scan($0) }

function note_names(text,    words, count) {
  for (count = split(text, words, /[^A-Za-z0-9_]+/); count > 0; count--) is_taken[words[count]] = 1
}

function add(text, kind,    n) {
  n = ++size[target]
  token[target, n] = text
  kind_of[target, n] = kind
  follows_space[target, n] = spaced
  spaced = 0
  if (kind == "word" && target == "body") uses[text]++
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
    else if (match(line, /^ +/)) kind = ""
    else if (match(line, /^\[\[nodiscard\]\]/)) kind = ""
    else if (match(line, phrase)) {
      kind = "word"
      RLENGTH--
    } else if (match(line, /^(std::|detail::)?[A-Za-z_][A-Za-z0-9_]*/)) kind = "word"
    else if (match(line, /^[0-9]([eEpP][-+]|[A-Za-z0-9_.'])*/)) kind = "number"
    else if (match(line, /^("([^"\\]|\\.)*"|'([^'\\]|\\.)*')[a-z]*/)) kind = "quoted"
    else if (match(line, /^./)) kind = "sign"
    if (kind == "") spaced = 1
    else add(substr(line, 1, RLENGTH), kind)
  }
}

# Whether two tokens would run together into others.
function needs_space(before, before_kind, text, kind) {
  if (before_kind == "directive" || kind == "directive") return 0
  if (before_kind != "sign" && kind != "sign") return 1
  if (before_kind == "number") return index(".+-", text)
  return before_kind == kind && index("++ -- && || << >> :: .. == <= >= != += -= *= /= %= &= |= ^= -> /* // <: <% :> %> %: .* >*", before text)
}

function next_free_name(    capitals, others, name) {
  capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
  others = "abcdefghijklmnopqrstuvwxyz_"
  do {
    name = substr(capitals, names % 26 + 1, 1) substr(others, int(names / 26) % 27 + 1, 1)
    if (names >= 26 * 27) name = name (int(names / (26 * 27)) - 1)
    names++
  } while (name in is_taken)
  return name
}

# In order of first use, so that the output is the same with every awk. A macro's two lines cost
# 20 bytes more than its word.
function choose_abbreviations(    word, n) {
  for (word in uses) note_names(word)
  for (n = 1; n <= size["body"]; n++) {
    word = token["body", n]
    if (kind_of["body", n] != "word" || word in short || word ~ /^(_|TAKEAWAY_)/) continue
    if (uses[word] * (length(word) - 2) <= length(word) + 30) continue
    short[word] = next_free_name()
    definitions = definitions "#define " short[word] " " word "\n"
    removals = removals "#undef " short[word] "\n"
  }
}

function write(part,    n, text, kind, before, before_kind, column) {
  before_kind = "directive"
  for (n = 1; n <= size[part]; n++) {
    text = token[part, n]
    kind = kind_of[part, n]
    if (kind == "directive" && before_kind == kind) sub(/^\n/, "", text)
    if (follows_space[part, n] && needs_space(before, before_kind, text, kind)) {
      printf "%s", (column > 400 ? "\n" : " ")
      if (column > 400) column = 0
    }
    before = part == "body" && kind == "word" && text in short ? short[text] : text
    before_kind = kind
    column = kind == "directive" ? 0 : column + length(before)
    printf "%s", before
  }
  if (before_kind != "directive") print ""
}

function diagnostic(setting) { print "#ifdef __GNUC__\n#pragma GCC diagnostic " setting "\n#endif" }

END {
  if (abbreviate) choose_abbreviations()
  print "// The takeaway library, shortened by its examples/bundle."
  printf "%s", includes
  diagnostic("push\n#pragma GCC diagnostic ignored \"-Wmisleading-indentation\"")
  printf "%s", definitions
  write("body")
  printf "%s", removals
  write("last")
  diagnostic("pop")
  print "// The end of the takeaway library."
}
