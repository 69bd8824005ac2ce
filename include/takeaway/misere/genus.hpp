// Conway's genus: a position's Grundy value, and its misère Grundy values with 0, 1, 2, ... Nim
// heaps of 2 added.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/misere/form_store.hpp"

namespace takeaway {

struct genus {
  std::uint64_t normal_value = 0;

  /// As short as it can be, given that its last two members repeat for ever.
  std::vector<std::uint64_t> misere_values = {1, 2, 0};

  /// Whether the position behaves in every misère sum with tame games as a Nim position does.
  bool tame = true;

  /// The misère Grundy value with that many heaps of 2 added.
  /// With none, it is 0 exactly for a misère loss.
  std::uint64_t misere_value(std::size_t twos = 0) const noexcept {
    const std::size_t last = misere_values.size() - 1;
    return misere_values[twos <= last ? twos : last - (twos - last) % 2];
  }

  /// "4^146", or "6^(1,9,10,8)" if a value has two digits.
  TAKEAWAY_LAZY
  std::string text() const {
    const bool wide = *std::max_element(misere_values.begin(), misere_values.end()) > 9;
    std::string digits;
    for (const std::uint64_t value : misere_values) {
      digits.append(wide && !digits.empty() ? "," : "").append(std::to_string(value));
    }
    return std::to_string(normal_value) + (wide ? "^(" + digits + ')' : '^' + digits);
  }

  friend bool operator==(const genus&, const genus&) = default;
};

namespace detail {

/// The genus of a Nim position with this nim-sum. It has `only_ones` if no heap is above 1.
TAKEAWAY_LAZY
genus nim_genus(std::uint64_t value, bool only_ones) {
  if (only_ones) return {value, {value ^ 1U, value ^ 2U, value}, true};
  return {value, {value, value ^ 2U}, true};
}

/// The genera of the forms of one store.
TAKEAWAY_LAZY
class genus_list {
 public:
  /// It means nothing if the meter stops, and the same question goes on from there.
  genus of(stored_form<Lazy> form, budget& meter) {
    while (found_.size() <= form.id && !meter.stopped()) {
      const number_span options = form.store->options(static_cast<form_id>(found_.size()));
      genus next = values_from(options);
      next.tame = options.empty() || is_tame(next, options, *form.store);
      const std::uint64_t steps = (50 + 6 * options.size()) * (2 + next.misere_values.size());
      if (held_.add(2 * bytes_behind(next.misere_values), meter) &&
          found_.push_back(std::move(next), meter)) {
        static_cast<void>(meter.charge(steps));
      }
    }
    return meter.stopped() ? genus{} : found_[form.id];
  }

 private:
  using values = std::vector<std::uint64_t>;

  static std::uint64_t mex(values& set) { return mex_of<std::uint64_t>(set); }

  genus values_from(number_span options) const {
    values reached;
    std::size_t longest = 2;
    for (const form_id option : options) {
      reached.push_back(found_[option].normal_value);
      longest = (std::max)(longest, found_[option].misere_values.size());
    }
    genus game{mex(reached), {}};

    // A move in an added 2 leaves one fewer, with or without a 1. A 1 flips the value's low bit.
    values& digits = game.misere_values;
    const auto repeats = [&] {
      return digits.size() > 2 && digits.back() == digits[digits.size() - 3];
    };
    while (digits.size() <= longest || !repeats()) {
      reached.clear();
      for (const form_id option : options) {
        reached.push_back(found_[option].misere_value(digits.size()));
      }
      if (!digits.empty()) reached.insert(reached.end(), {digits.back(), digits.back() ^ 1U});
      digits.push_back(reached.empty() ? 1 : mex(reached));
    }
    while (repeats()) digits.pop_back();
    return game;
  }

  /// The Grundy values of the tame options, ordinary and misère.
  std::pair<values, values> tame_values(number_span options) const {
    std::pair<values, values> both;
    for (const form_id option : options) {
      if (!found_[option].tame) continue;
      both.first.push_back(found_[option].normal_value);
      both.second.push_back(found_[option].misere_value());
    }
    return both;
  }

  /// As in Winning Ways: the two values are those of a Nim position, the tame options alone give
  /// them, and every wild option can be answered by moves to tame games with each of them.
  bool is_tame(const genus& game, number_span options, const form_store<Lazy>& forms) const {
    const std::uint64_t normal_value = game.normal_value;
    const std::uint64_t misere_value = game.misere_value();
    const auto reverts = [&](form_id option) {
      if (found_[option].tame) return true;
      const auto [normals, miseres] = tame_values(forms.options(option));
      return std::count(normals.begin(), normals.end(), normal_value) != 0 &&
             std::count(miseres.begin(), miseres.end(), misere_value) != 0;
    };
    auto [normals, miseres] = tame_values(options);
    return (normal_value == misere_value || normal_value + misere_value == 1) &&
           mex(normals) == normal_value && mex(miseres) == misere_value &&
           std::all_of(options.begin(), options.end(), reverts);
  }

  counted_array<genus> found_;
  claim held_;
};

}  // namespace detail
}  // namespace takeaway
