// Reduced forms, after Conway, and Grundy and Smith. Two games can replace each other in every
// misère sum just when their reduced forms are the same.
//
// G reduces to H if it has all the options of H, and each of its other options has a move to H: the
// opponent answers with that move. Where H has no options, G must also be won.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/base/nimber.hpp"
#include "takeaway/misere/number_lists.hpp"

namespace takeaway::detail {

/// The number of a form within its store. It is above those of its options.
using form_id = std::uint32_t;

template <class Lazy>
class form_store;

TAKEAWAY_LAZY
struct stored_form {
  const form_store<Lazy>* store = nullptr;
  form_id id = 0;
};

/// Keeps each form once, so that equal games have equal numbers. Once the meter has stopped, what
/// it returns means nothing.
TAKEAWAY_LAZY
class form_store {
 public:
  std::size_t size() const noexcept { return facts_.size(); }

  /// In increasing order, and valid until the next form is added.
  number_span options(form_id form) const noexcept { return options_[form]; }
  std::uint32_t misere_value(form_id form) const noexcept { return facts_[form].value; }
  std::uint32_t birthday(form_id form) const noexcept { return facts_[form].birthday; }

  /// The form of the game with these options. The caller pays.
  TAKEAWAY_NOINLINE form_id reduce(std::vector<form_id> given, budget& meter) {
    if (meter.stopped() || !facts_.reserve(size() + 1, meter)) return 0;
    make_distinct(given);
    std::vector<std::uint32_t> reached = given;
    std::uint32_t born = 0;
    for (std::uint32_t& each : reached) {
      born = (std::max)(born, birthday(each) + 1);
      each = misere_value(each);
    }
    const std::uint32_t value = given.empty() ? 1 : mex_of<std::uint32_t>(reached);

    // The options of H come before H, and the others after it. So the last has a move to H. Equal
    // games have equal values, which rules out most, and is the proviso where H has no options.
    const number_span candidates = given.empty() ? number_span() : options(given.back());
    const auto simpler = std::find_if(candidates.begin(), candidates.end(), [&](form_id each) {
      return misere_value(each) == value && reduces_to(given, each);
    });
    const form_id form = simpler != candidates.end() ? *simpler : options_.number_of(given, meter);
    if (options_.size() > size()) static_cast<void>(facts_.push_back({value, born}, meter));
    return form;
  }

  /// The form and all that can follow it, in increasing order.
  std::vector<form_id> followers(form_id form) const {
    std::vector<form_id> found;
    std::vector<std::uint8_t> follows(std::size_t{form} + 1);
    follows[form] = 1;
    for (form_id each = form + 1; each-- > 0;) {
      if (follows[each] == 0) continue;
      found.push_back(each);
      for (const form_id option : options(each)) follows[option] = 1;
    }
    std::reverse(found.begin(), found.end());
    return found;
  }

  /// Copies a form of another store with its followers. They come in an order that depends on the
  /// games alone: by birthday, and then by their options from the last.
  form_id adopt(stored_form<Lazy> given, budget& meter) {
    const form_store& other = *given.store;
    std::vector<std::vector<form_id>> days(std::size_t{other.birthday(given.id)} + 1);
    for (const form_id each : other.followers(given.id)) days[other.birthday(each)].push_back(each);
    std::vector<form_id> copies(std::size_t{given.id} + 1);
    for (const std::vector<form_id>& day : days) {
      std::vector<std::pair<std::vector<form_id>, form_id>> ranked;
      for (const form_id each : day) {
        std::vector<form_id> key;
        for (const form_id option : other.options(each)) key.push_back(~copies[option]);
        sort_numbers(key);
        ranked.emplace_back(std::move(key), each);
      }
      std::sort(ranked.rbegin(), ranked.rend());
      for (auto& [key, each] : ranked) {
        for (form_id& option : key) option = ~option;
        if (meter.charge(price_of(key.size()))) copies[each] = reduce(std::move(key), meter);
      }
    }
    return copies[given.id];
  }

  static constexpr std::uint64_t price_of(std::uint64_t options) noexcept {
    return 200 + 20 * options;
  }

 private:
  struct facts {
    std::uint32_t value;
    std::uint32_t birthday;
  };

  bool reduces_to(number_span given, form_id simpler) const {
    const number_span kept = options(simpler);
    const auto [unmatched, others] =
        std::mismatch(kept.begin(), kept.end(), given.begin(), given.end());
    return unmatched == kept.end() && std::all_of(others, given.end(), [&](form_id other) {
             return std::binary_search(options(other).begin(), options(other).end(), simpler);
           });
  }

  distinct_lists<Lazy> options_;
  counted_array<facts> facts_;
};

}  // namespace takeaway::detail
