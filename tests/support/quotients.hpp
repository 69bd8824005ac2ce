// Rules for the quotient builder, written without the library's own.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "takeaway/misere/quotient/builder.hpp"

namespace quotient_test {

using takeaway::budget;
using takeaway::misere_quotient;
using takeaway::move_bounds;
using takeaway::detail::option_list;
using takeaway::detail::quotient_builder;
using element = misere_quotient::element;

struct rule {
  std::function<option_list(std::size_t)> options;
  std::optional<move_bounds> bounds;
};

/// Bit i of digit t allows taking t and leaving i heaps.
inline rule from_digits(const std::vector<unsigned>& digits) {
  const auto options = [digits](std::size_t heap) {
    option_list found;
    for (std::size_t take = 0; take < digits.size() && take <= heap; ++take) {
      const std::size_t rest = heap - take;
      const auto allows = [&](unsigned parts) { return ((digits[take] >> parts) & 1) != 0; };
      if (allows(0) && rest == 0) found.emplace_back();
      if (allows(1) && rest > 0) found.push_back({rest});
      for (std::size_t a = 1; 2 * a <= rest; ++a) {
        if (allows(2)) found.push_back({a, rest - a});
        for (std::size_t b = a; allows(3) && a + 2 * b <= rest; ++b) {
          found.push_back({a, b, rest - a - b});
        }
      }
    }
    return found;
  };
  const unsigned largest = *std::max_element(digits.begin(), digits.end());
  return {options, move_bounds{digits.size() - 1, largest >= 8 ? 3U : largest >= 4 ? 2U : 1U}};
}

inline rule octal(const std::string& code) {
  std::vector<unsigned> digits;
  for (const char c : code) {
    if (c != '.') digits.push_back(static_cast<unsigned>(c - '0'));
  }
  return from_digits(digits);
}

inline option_list nim_options(std::size_t heap) {
  option_list found{{}};
  for (std::size_t left = 1; left < heap; ++left) found.push_back({left});
  return found;
}

inline quotient_builder<> builder_for(const rule& game) {
  const auto charged = [options = game.options](std::size_t heap, budget& meter) {
    option_list found = options(heap);
    static_cast<void>(meter.charge(takeaway::detail::price::allocation * found.size()));
    return found;
  };
  return {charged, game.bounds};
}

/// False if the meter stopped.
inline bool extend(quotient_builder<>& builder, std::uint64_t last_heap,
                   const takeaway::settings& limits) {
  budget meter(limits);
  return builder.extend_to(last_heap, meter);
}

inline misere_quotient quotient_of(const rule& game, std::uint64_t last_heap,
                                   const takeaway::settings& limits = {}) {
  quotient_builder<> builder = builder_for(game);
  extend(builder, last_heap, limits);
  return builder.result();
}

}  // namespace quotient_test
