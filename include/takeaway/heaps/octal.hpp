#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "takeaway/heaps/code_facts.hpp"

namespace takeaway {

/// A take-and-break game, given by its code, such as "0.77" for Kayles.
class octal : public octal_code, public moves_from_code<octal> {
 public:
  using trusted_rule = octal;

  TAKEAWAY_LAZY
  explicit octal(std::string_view text) : octal_code(text) {}
  explicit octal(octal_code given) noexcept : octal_code(std::move(given)) {}

  const octal_code& code() const noexcept { return *this; }
  std::string name() const { return text(); }
};

/// Split a heap into two unequal heaps.
struct grundys_game : octal {
  using trusted_rule = grundys_game;

  TAKEAWAY_LAZY
  grundys_game() : octal("4!.0") {}
};

}  // namespace takeaway
