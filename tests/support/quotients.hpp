// Rules for the quotient builder, written without the library's own.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "takeaway/misere/quotient_builder.hpp"

namespace quotient_test {

using takeaway::budget;
using takeaway::misere_quotient;
using takeaway::move_bounds;
using takeaway::detail::quotient_builder;
using element = misere_quotient::element;
using option_list = std::vector<std::vector<std::size_t>>;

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

/// In the library's form.
inline takeaway::detail::option_list flat(const option_list& options, budget& meter) {
  takeaway::detail::option_list lists;
  for (const auto& option : options) {
    std::vector<std::uint32_t> parts;
    parts.reserve(option.size());
    for (const std::size_t part : option) parts.push_back(static_cast<std::uint32_t>(part));
    if (!meter.charge(takeaway::detail::price::allocation) || !lists.add(parts, meter)) break;
  }
  return lists;
}

inline takeaway::detail::option_source source_of(const rule& game) {
  return [options = game.options](std::size_t heap, budget& meter) {
    return flat(options(heap), meter);
  };
}

struct builder_for : quotient_builder<> {
  takeaway::detail::ledger book;

  explicit builder_for(const rule& game) : quotient_builder(source_of(game), game.bounds) {}
};

/// False if the meter stopped.
inline bool extend(builder_for& builder, std::uint64_t last_heap,
                   const takeaway::settings& limits) {
  budget meter(limits, limits.max_work, builder.book);
  return builder.extend_to(last_heap, meter);
}

inline misere_quotient quotient_of(const rule& game, std::uint64_t last_heap,
                                   const takeaway::settings& limits = {}) {
  builder_for builder(game);
  extend(builder, last_heap, limits);
  return builder.result();
}

}  // namespace quotient_test
