#!/usr/bin/env bats
# Follows the recipe of docs/architecture.md for a new built-in rule, on a copy of the library.
load cli/helpers
load samples

@test "one file and one line add a built-in rule" {
  cp -R "$BATS_TEST_DIRNAME/../include" .
  blocks c++ "$BATS_TEST_DIRNAME/../docs/architecture.md"
  cp block001 include/takeaway/heaps/odd_takes.hpp
  list=include/takeaway/heaps/any_heap_rule.hpp
  awk -v line="$(cat block002)" '
    /heaps\/nim.hpp/ { print "#include \"takeaway/heaps/odd_takes.hpp\"" }
    /written<nim>/ { print line }
    { print }' $list >edited
  mv edited $list
  cat >main.cpp <<'END'
#include <cassert>
#include <takeaway/takeaway.hpp>
namespace ta = takeaway;
int main() {
  const ta::any_rule rule = ta::parse_rule("Odd takes");
  assert(rule.name() == "odd-takes" && ta::any_heap_rule(rule).as<ta::odd_takes>() != nullptr);
  const ta::game mixed{ta::parse_rule("odd-takes + nim")};
  assert(mixed.winning_moves(std::vector<std::vector<int>>{{6}, {1}}).size() == 4);
}
END
  "$CXX" -std=c++20 -pthread -Iinclude main.cpp -o main
  ./main
}
