# Joins the tokens of tokens.awk, with no needless space.
#   shorten.awk PROGRAM TOKENS
# The program is read only for the names that it uses. With abbreviate=1, frequent words become
# macros of two letters, which are undefined again at the end.

BEGIN { FS = "\t" }

FILENAME == ARGV[1] {
  note_names($0)
  next
}

# Boost must not see the abbreviations, so they end before the headers that need it.
{ target = $1 ~ /\/(boost|big|leave)\.hpp$/ ? "last" : "body" }

$5 ~ /^#include </ && depth == 0 && target == "body" {
  if (!($5 in is_included)) includes = includes "#include" substr($5, 10) "\n"
  is_included[$5] = 1
  next
}

$3 == "directive" {
  if ($5 ~ /^#if/) depth++
  if ($5 ~ /^#endif/) depth--
  note_names($5)
  $5 = "\n" $5 "\n"
}

{
  token[target, ++size[target]] = $5
  kind_of[target, size[target]] = $3
  follows_space[target, size[target]] = $4
  if ($3 == "word" && target == "body") uses[$5]++
}

function note_names(text,    words, count) {
  for (count = split(text, words, /[^A-Za-z0-9_]+/); count > 0; count--) is_taken[words[count]] = 1
}

# Whether two tokens would run together into others.
function needs_space(before, before_kind, text, kind) {
  if (before_kind == "directive" || kind == "directive") return 0
  if (before_kind != "sign" && kind != "sign") return 1
  if (before_kind == "number") return index(".+-", text)
  return before_kind == kind && index("++ -- && || << >> :: .. == <= >= != += -= *= /= %= &= |= ^= -> /* // <: <% :> %> %: .* >*",
    substr(before, length(before)) substr(text, 1, 1))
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

# An alias is no macro, so these two are always used, if the name is free.
function choose_alias(word, name) {
  if (name in is_taken || name in uses || uses[word] < 10) return
  short[word] = name
  definitions = definitions "using " name "=" word ";\n"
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
  choose_alias("std::uint64_t", "u64")
  choose_alias("std::size_t", "usize")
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
