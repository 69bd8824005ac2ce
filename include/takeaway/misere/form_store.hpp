// Reduced forms, after Conway, and Grundy and Smith. Two games can replace each other in every
// misère sum just when their reduced forms are the same.
//
// G reduces to H if it has all the options of H, and each of its other options has a move to H: the
// opponent answers with that move. Where H has no options, G must also be won.
//
// Forms are flat lists of numbers, and so are the options of the heaps that they come from.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/base/nimber.hpp"
#include "takeaway/search/memo_table.hpp"

namespace takeaway::detail {

using number_span = std::span<const std::uint32_t>;

class number_lists {
 public:
  std::size_t size() const noexcept { return ends_.size(); }
  number_span all_numbers() const noexcept { return {numbers_.data(), numbers_.size()}; }

  /// Valid until the next list is added.
  number_span operator[](std::size_t list) const noexcept {
    return {numbers_.data() + (list == 0 ? 0 : ends_[list - 1]), numbers_.data() + ends_[list]};
  }

  /// Changes nothing if the meter stops for memory.
  [[nodiscard]] TAKEAWAY_NOINLINE bool add(number_span list, budget& meter) {
    const std::size_t start = numbers_.size();
    if (!ends_.reserve(size() + 1, meter) || !numbers_.resize(start + list.size(), meter)) {
      return false;
    }
    std::copy(list.begin(), list.end(), numbers_.data() + start);
    return ends_.push_back(numbers_.size(), meter);
  }

 private:
  counted_array<std::uint32_t> numbers_;
  counted_array<std::size_t> ends_;
};

/// The options of one heap. Each lists the non-empty heaps left, all smaller than that heap.
/// An option may occur more than once.
using option_list = number_lists;

/// Lists the options of a heap, and charges for that. They mean nothing if the meter stops.
using option_source = std::function<option_list(std::size_t heap, budget&)>;

/// No heap from this on is listed.
inline constexpr std::uint64_t heap_number_bound = 0xffff'ffff;

/// Lists that are each kept once, so that equal lists have equal numbers.
TAKEAWAY_LAZY
class distinct_lists {
 public:
  std::size_t size() const noexcept { return lists_.size(); }
  number_span operator[](std::size_t number) const noexcept { return lists_[number]; }

  /// Adds the list if it is new. The number means nothing if the meter stops for memory.
  TAKEAWAY_NOINLINE std::uint32_t number_of(number_span list, budget& meter) {
    const std::uint64_t hash = hash_of(list);
    const std::uint32_t known = index_.find(hash, [&](std::uint32_t number) {
      return std::equal(list.begin(), list.end(), lists_[number].begin(), lists_[number].end());
    });
    if (known != index_.absent) return known;
    const auto number = static_cast<std::uint32_t>(size());
    const auto hash_at = [&](std::size_t each) { return hash_of(lists_[each]); };
    if (index_.make_room(number, hash_at, meter) && lists_.add(list, meter))
      index_.add(hash, number);
    return number;
  }

 private:
  number_lists lists_;
  hash_index<Lazy> index_;
};

template <class Number>
TAKEAWAY_NOINLINE void sort_numbers(std::vector<Number>& numbers) {
  std::sort(numbers.begin(), numbers.end());
}

template <class Number>
void make_distinct(std::vector<Number>& numbers) {
  sort_numbers(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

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
  TAKEAWAY_NOINLINE form_id adopt(stored_form<Lazy> given, budget& meter) {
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

TAKEAWAY_COMPILED_ONCE(form_id form_store<>::adopt(stored_form<>, budget&));

}  // namespace takeaway::detail
