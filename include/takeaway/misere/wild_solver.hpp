// Misère sums that Bouton's rule does not cover.
//
// Search is quick on few small heaps, and a quotient on everything that it reaches, but neither
// cost is known beforehand. Both keep their progress, so they take turns with growing shares of
// the budget, and the first to finish answers.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/misere/quotient_builder.hpp"

namespace takeaway::detail {

/// Puts sums of heaps to a `move_search`. A position is a multiset of heaps. Its canonical form
/// leaves out heaps with no move, and pairs of heaps that last exactly one move, as neither can
/// change an outcome.
TAKEAWAY_LAZY
class heap_search {
 public:
  using heap_list = std::vector<std::uint32_t>;

  /// It means nothing once the meter has stopped.
  outcome solve(heap_list heaps, const option_source& source, budget& meter) {
    const auto list = [&](const std::string& state, move_search<std::string>::visitor visit) {
      const heap_list whole = unpacked<std::uint32_t>(state);
      heap_list next;
      for (std::size_t moved = 0; moved < whole.size(); ++moved) {
        if (moved > 0 && whole[moved] == whole[moved - 1]) continue;
        const option_list* options = options_of(whole[moved], source, meter);
        for (std::size_t i = 0; options != nullptr && i < options->size(); ++i) {
          next = whole;
          next[moved] = 0;
          for (const std::uint32_t part : (*options)[i]) next.push_back(part);
          if (!visit(canonical_form(next, meter))) return;
        }
      }
    };
    const std::uint32_t largest = heaps.empty() ? 0 : *std::max_element(heaps.begin(), heaps.end());
    while (measured_ <= (std::min)(largest, largest_short_heap) && !meter.stopped()) {
      if (const option_list* options = options_of(measured_, source, meter)) measure(*options);
    }
    return search_.outcome_of(canonical_form(heaps, meter), list, true, meter);
  }

 private:
  /// Only heaps up to this are measured. A larger one that is as short harmlessly stays in.
  static constexpr std::uint32_t largest_short_heap = 24;

  static bool has(std::uint32_t set, std::uint32_t heap) noexcept {
    return heap <= largest_short_heap && (set >> heap & 1U) != 0;
  }

  /// Valid until the next call. Null if the meter stops.
  TAKEAWAY_NOINLINE const option_list* options_of(std::uint32_t heap, const option_source& source,
                                                  budget& meter) {
    const std::string key = packed(number_span(&heap, 1));
    if (const std::uint32_t* place = place_of_options_.find(key)) return &options_[*place];
    if (listed_bytes_ > meter.settings().max_bytes / 4) {
      place_of_options_.clear();
      options_ = {};
      listed_bytes_ = 0;
    }
    option_list listed = source(heap, meter);
    listed_bytes_ += 400 + 8 * (std::uint64_t{listed.size()} + listed.total_length());
    const auto place = static_cast<std::uint32_t>(options_.size());
    const bool is_kept = !meter.stopped() && options_.push_back(std::move(listed), meter) &&
                         place_of_options_.store(key, place, meter);
    return is_kept ? &options_.back() : nullptr;
  }

  /// Notes whether the next heap lasts no move, or exactly one.
  void measure(const option_list& options) {
    bool is_short = true;
    for (std::size_t i = 0; i < options.size(); ++i) {
      for (const std::uint32_t part : options[i]) is_short = is_short && has(no_move_, part);
    }
    if (is_short) (options.size() == 0 ? no_move_ : one_move_) |= std::uint32_t{1} << measured_;
    ++measured_;
  }

  TAKEAWAY_NOINLINE std::string canonical_form(heap_list& heaps, budget& meter) const {
    static_cast<void>(meter.charge(6 * std::uint64_t{heaps.size()}));
    bool has_single_move = false;
    std::size_t kept = 0;
    for (const std::uint32_t heap : heaps) {
      has_single_move = has_single_move != has(one_move_, heap);
      if (!has(no_move_ | one_move_, heap)) heaps[kept++] = heap;
    }
    if (has_single_move) heaps[kept++] = static_cast<std::uint32_t>(std::countr_zero(one_move_));
    heaps.resize(kept);
    sort_numbers<Lazy>(heaps);
    return packed<std::uint32_t>(heaps);
  }

  move_search<std::string> search_;
  counted_array<option_list> options_;
  memo_table<std::string, std::uint32_t> place_of_options_;
  std::uint64_t listed_bytes_ = 0;
  std::uint32_t no_move_ = 1;  ///< A set of heaps, a bit each.
  std::uint32_t one_move_ = 0;
  std::uint32_t measured_ = 1;
};

TAKEAWAY_LAZY
class wild_solver {
 public:
  /// Without `bounds`, the quotient never gains a period.
  wild_solver(const option_source& options, std::optional<move_bounds> bounds);

  const misere_quotient& quotient() const noexcept { return quotient_.result(); }

  /// `unlimited` stands for any larger heap.
  bool quotient_covers(std::uint64_t heap) const noexcept {
    return quotient().period() || heap <= quotient().last_heap();
  }

  /// The outcome, if the search finishes first. Otherwise the quotient covers all the heaps, unless
  /// the meter has stopped. The largest `size_t` stands for any larger heap.
  std::optional<outcome> solve(const std::vector<std::size_t>& heaps, budget& meter);

 private:
  static constexpr std::uint64_t first_turn = 1'000'000;

  option_source options_;
  quotient_builder<Lazy> quotient_;
  heap_search<Lazy> search_;

  // A question that a limit cut short goes on with the next turn. If it began at the first again,
  // one method might never get a share that is long enough.
  std::vector<std::uint32_t> interrupted_;
  std::uint64_t turn_ = first_turn;
  bool is_search_next_ = true;
};

// These two are not inline, so that `extern template` can keep them out of a program's units.

template <class Lazy>
wild_solver<Lazy>::wild_solver(const option_source& options, std::optional<move_bounds> bounds)
    : options_(options), quotient_(options, bounds) {}

template <class Lazy>
std::optional<outcome> wild_solver<Lazy>::solve(const std::vector<std::size_t>& heaps,
                                                budget& meter) {
  const std::size_t most = heaps.empty() ? 0 : *std::max_element(heaps.begin(), heaps.end());
  const std::uint64_t largest = most == SIZE_MAX ? unlimited : most;
  if (quotient_covers(largest) || meter.stopped()) return std::nullopt;

  std::vector<std::uint32_t> narrow(heaps.size());
  for (std::size_t i = 0; i < heaps.size(); ++i) narrow[i] = static_cast<std::uint32_t>(heaps[i]);
  if (std::exchange(interrupted_, {}) != narrow) {
    turn_ = first_turn;
    is_search_next_ = true;
  }
  std::optional<outcome> found;
  bool may_search = largest < heap_number_bound;
  bool may_build = true;
  while (!found && !quotient_covers(largest) && !meter.stopped()) {
    const bool is_shared = may_search && may_build;
    const bool searches = is_shared ? is_search_next_ : may_search;
    meter.try_within(is_shared ? turn_ : unlimited, [&] {
      if (searches) {
        const outcome searched = search_.solve(narrow, options_, meter);
        if (!meter.stopped()) found = searched;
      } else {
        static_cast<void>(quotient_.extend_to(largest, meter));
      }
    });
    // A method that has run out of memory leaves the rest to the other.
    if (is_shared && meter.stopped_by() == resource::memory) {
      meter.resume_after(resource::memory);
      (searches ? may_search : may_build) = false;
      if (searches) search_ = {};
    }
    if (!searches) turn_ = saturating_product(turn_, 2);
    is_search_next_ = !searches;
  }
  if (meter.stopped()) interrupted_ = std::move(narrow);
  return found;
}

TAKEAWAY_COMPILED_ONCE(std::optional<outcome> wild_solver<>::solve(const std::vector<std::size_t>&,
                                                                   budget&));

}  // namespace takeaway::detail
