// Reduced forms, after Conway, and Grundy and Smith. Two games can replace each other in every
// misère sum just when their reduced forms are the same.
//
// G reduces to H if it has all the options of H, and each of its other options has a move to H: the
// opponent answers with that move. Where H has no options, G must also be won.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/base/nimber.hpp"
#include "takeaway/misere/number_lists.hpp"

namespace takeaway::detail {

/// The number of a form within its store. It is above those of its options.
using form_id = std::uint32_t;

/// Keeps each form once, so that equal games have equal numbers. Once the meter has stopped, what
/// it returns means nothing.
TAKEAWAY_LAZY
class form_store {
 public:
  std::size_t size() const noexcept { return values_.size(); }

  /// In increasing order, and valid until the next form is added.
  number_span options(form_id form) const noexcept { return options_[form]; }
  std::uint32_t misere_value(form_id form) const noexcept { return values_[form]; }

  /// The form of the game with these options. The caller pays.
  TAKEAWAY_NOINLINE form_id reduce(std::vector<form_id> given, budget& meter) {
    if (meter.stopped() || !values_.reserve(size() + 1, meter)) return 0;
    make_distinct<Lazy>(given);
    std::vector<std::uint32_t> reached = given;
    for (std::uint32_t& each : reached) each = values_[each];
    const std::uint32_t value = given.empty() ? 1 : mex_of<std::uint32_t>(reached);

    // The options of H come before H, and the others after it. So the last has a move to H. Equal
    // games have equal values, which rules out most, and is the proviso where H has no options.
    const number_span candidates = given.empty() ? number_span() : options(given.back());
    const auto simpler = std::find_if(candidates.begin(), candidates.end(), [&](form_id each) {
      return values_[each] == value && reduces_to(given, each);
    });
    const form_id form = simpler != candidates.end() ? *simpler : options_.number_of(given, meter);
    if (options_.size() > size()) static_cast<void>(values_.push_back(value, meter));
    return form;
  }

 private:
  bool reduces_to(number_span given, form_id simpler) const {
    const number_span kept = options(simpler);
    const auto [unmatched, others] =
        std::mismatch(kept.begin(), kept.end(), given.begin(), given.end());
    return unmatched == kept.end() && std::all_of(others, given.end(), [&](form_id other) {
             return std::binary_search(options(other).begin(), options(other).end(), simpler);
           });
  }

  distinct_lists<Lazy> options_;
  counted_array<std::uint32_t> values_;
};

}  // namespace takeaway::detail
