#pragma once

#include <doctest/doctest.h>

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "support/brute.hpp"
#include "support/errors.hpp"
#include "support/rounds.hpp"
#include "takeaway/takeaway.hpp"

namespace ta = takeaway;

/// Most tests use this one type, as each further type of game costs compile time.
using any_game = ta::game<ta::any_rule, ta::any_play>;
using heap_list = std::vector<int>;

inline any_game game_of(const std::string& rule, bool last_loses = false,
                        const ta::settings& chosen = {}) {
  return any_game(ta::parse_rule(rule), last_loses ? ta::any_play(ta::misere) : ta::normal, chosen);
}

inline std::vector<std::uint64_t> values_of(const ta::grundy_table& table, std::uint64_t last) {
  std::vector<std::uint64_t> values;
  table.for_each_span(last,
                      [&](auto span) { values.insert(values.end(), span.begin(), span.end()); });
  return values;
}

/// doctest would show the address.
template <>
struct doctest::StringMaker<const char*> {
  static doctest::String convert(const char* text) { return text; }
};
