# Drops the declarations that a program does not need from the tokens of tokens.awk.
#   prune.awk WORDS RUN WHOLE TOKENS
# WORDS has the program's words, and RUN the places ("file line") of the code that it compiles to.
#
# A function with such a place stays, and so does each declaration whose name is in what stays. So
# every overload remains, and every test for a member gives the same result. But a function that is
# only named loses its body, unless the compiler may need that to find a type or a constant, or it
# stands under an #if, which may hold on the judge's machine, or its name is in WHOLE.

BEGIN {
  FS = "\t"
  # The language and the standard library use these without naming them.
  note_words("begin end size data empty get swap min max value type")
}

FILENAME == ARGV[1] { note_words($0) }
FILENAME == ARGV[2] { is_run[$0] = 1 }
FILENAME == ARGV[3] && NF { is_wanted_whole[$0] = is_named[$0] = 1 }
FILENAME == ARGV[4] {
  record[++tokens] = $0
  place[tokens] = $1 " " $2
  kind[tokens] = $3
  text[tokens] = $5
}

function note_words(line,    words, count) {
  for (count = split(line, words, /[^A-Za-z0-9_]+/); count > 0; count--) is_named[words[count]] = 1
}

# The token that closes the bracket at `at`.
function closer(at,    depth) {
  for (; at < tokens; at++) {
    if (text[at] ~ /^[[({]$/) depth++
    if (text[at] ~ /^[])}]$/ && --depth == 0) break
  }
  return at
}

function closer_of_angle(at,    depth) {
  for (; at < tokens; at++) {
    if (text[at] ~ /^[[({]$/) at = closer(at)
    if (text[at] == "<") depth++
    if (text[at] == ">" && --depth == 0) break
  }
  return at
}

# Reads the declarations from `at` up to the brace that ends their scope, and returns that.
function read_scope(at, parent, spaces,    inner) {
  for (; at <= tokens && text[at] != "}"; at++) {
    if (text[at] == "namespace") {
      for (inner = ""; text[++at] != "{";) inner = inner text[at]
      at = read_scope(at + 1, 0, spaces (spaces == "" ? "" : "::") inner)
    } else {
      at = read_declaration(at, parent, spaces)
    }
  }
  return at
}

# Notes its name and its tokens, and returns the last. One with no name stays with its class, or
# else with its file.
function read_declaration(at, parent, spaces,    item, words) {
  item = ++items
  first[item] = at
  parent_of[item] = parent
  spaces_of[item] = spaces
  if (kind[at] == "directive") {
    conditions += (text[at] ~ /^#if/) - (text[at] ~ /^#endif/)
    if (split(text[at], words, /[ (]/) > 1 && words[1] == "#define" && words[2] ~ /^TAKEAWAY_/) name[item] = words[2]
  } else if (text[at] ~ /^(public|private|protected)$/) {
    at++
  } else {
    at = read_parts(at, item)
  }
  return last[item] = at
}

function read_parts(at, item,    word, called, is_class, is_function, has_value, marks) {
  for (; at < tokens && text[at] != ";"; at++) {
    if (has_value) {
      # A variable that holds a function's address uses it, though no code is made.
      if (marks == " inline") is_wanted_whole[text[at]] = 1
      if (text[at] ~ /^[[({]$/) at = closer(at)
    } else if (text[at] == "operator") {
      word = text[at]
      for (at++; text[at + 1] != "("; at++) continue
    } else if (text[at] == "requires" && text[at - 1] ~ /^(requires|&&|\|\|)$/) {
      if (text[++at] == "(") at = closer(at) + 1
      at = closer(at)
    } else if (text[at] == "<" && kind[at - 1] == "word") {
      at = closer_of_angle(at)
    } else if (text[at] == "(") {
      if (called == "" && !is_class && (word == "operator" || kind[at - 1] == "word") &&
          word !~ /^(requires|decltype|explicit|alignas|__attribute__)$/) {
        called = word
        is_function = 1
        if (text[at - 2] == "::") marks = marks " qualified"
      }
      at = closer(at)
    } else if (text[at] == "[") {
      at = closer(at)
    } else if (text[at] == "=") {
      has_value = 1
    } else if (text[at] == ":" && is_function) {
      body[item] = at
    } else if (text[at] == "{" && is_class && !is_function && marks !~ / enum/) {
      members_from[item] = at + 1
      at = members_end[item] = read_scope(at + 1, item, spaces_of[item])
    } else if (text[at] == "{") {
      # In a constructor's list, a brace after a name is that member's value.
      if (is_function && !(item in body && text[at - 1] !~ /^[)}.]$/)) {
        if (!(item in body)) body[item] = at
        at = closer(at)
        break
      }
      at = closer(at)
    } else if (kind[at] == "word") {
      if (is_class && called == "" && text[at] !~ /^(class|alignas|TAKEAWAY_.*)$/) called = text[at]
      if (text[at] ~ /^(class|struct|union|enum)$/) is_class = 1
      if (text[at] ~ /^(enum|using|typedef|friend|inline|static|virtual|override|constexpr|consteval|auto|decltype)$/) {
        marks = marks " " text[at]
      }
      # Once inlined, a function may have no place of its own.
      if (text[at] ~ /^TAKEAWAY_(ALWAYS_INLINE|VECTOR_BODY)$/) marks = marks " forced"
      word = text[at]
    }
  }
  classify(item, called == "" && !is_class ? word : called, is_function || is_class, marks)
  return at
}

function classify(item, word, is_function_or_class, marks) {
  if (word ~ /^(operator|std::.*)$/ || marks ~ / (friend|virtual|override|typedef)/) word = ""
  if (marks ~ / using/ && text[first[item] + 2] == "::") word = ""
  if (parent_of[item] && !is_function_or_class && marks !~ / static/) word = ""
  # The program has passed these already.
  if (word ~ /^(static_assert|TAKEAWAY_COMPILED_.*)$/) word = "never named"
  if (word != "") name[item] = word
  keeps_body[item] = marks ~ / (constexpr|consteval|auto|decltype|friend|qualified|forced)/ || conditions
}

function runs(item,    at) {
  if (item in body) for (at = first[item]; at <= last[item]; at++) if (place[at] in is_run) return 1
  return 0
}

function keep_tokens(from, to) {
  for (; from <= to; from++) {
    is_kept[from] = 1
    if (kind[from] == "word") is_named[text[from]] = 1
    if (kind[from] == "directive") note_words(text[from])
  }
}

function keep(item) {
  stays[item] = 1
  if (parent_of[item] && !(parent_of[item] in stays)) keep(parent_of[item])
  if (item in members_from) {
    keep_tokens(first[item], members_from[item] - 1)
    keep_tokens(members_end[item], last[item])
  } else if (item in body && !keeps_body[item] && !(item in name && name[item] in is_wanted_whole) && !runs(item)) {
    keep_tokens(first[item], body[item] - 1)
    ends_early[body[item]] = 1
  } else {
    keep_tokens(first[item], last[item])
  }
}

function keep_all_that_is_named(    item, found) {
  do {
    found = 0
    for (item = 1; item <= items; item++) {
      if (item in stays || parent_of[item] && !(parent_of[item] in stays)) continue
      if (item in name && !(name[item] in is_named)) continue
      keep(item)
      found = 1
    }
  } while (found)
}

function print_made(at, token_kind, token,    fields) {
  split(record[at], fields)
  print fields[1] "\t0\t" token_kind "\t1\t" token
}

# An #if may end outside the declaration that it starts in, so those of a dropped part are kept.
function print_item(item,    at) {
  for (at = first[item]; at <= last[item]; at++) {
    if (at in ends_early) print_made(at, "sign", ";")
    if (text[at] ~ /^#(if|el|endif)/) {
      held[++holding] = at
      held_in[holding] = spaces_of[item]
      if (text[at] ~ /^#endif/) drop_if_empty()
    } else if (at in is_kept) {
      print_held()
      enter(spaces_of[item], at)
      print record[at]
    }
  }
}

# Such directives are held back until something stands under them.
function drop_if_empty(    start) {
  for (start = holding - 1; start > 0 && text[held[start]] ~ /^#el/; start--) continue
  if (start > 0 && text[held[start]] ~ /^#if/) holding = start - 1
}

function print_held(    i) {
  for (i = 1; i <= holding; i++) {
    enter(held_in[i], held[i])
    print record[held[i]]
  }
  holding = 0
}

# A namespace is opened only when it changes.
function enter(spaces, at) {
  if (spaces == open_spaces) return
  if (open_spaces != "") print_made(at, "sign", "}")
  if (spaces != "") {
    print_made(at, "word", "namespace " spaces)
    print_made(at, "sign", "{")
  }
  open_spaces = spaces
}

END {
  read_scope(1, 0, "")
  for (item = 1; item <= items; item++) if (runs(item)) keep(item)
  keep_all_that_is_named()
  for (item = 1; item <= items; item++) if (!parent_of[item]) print_item(item)
  print_held()
  enter("", tokens)
}
