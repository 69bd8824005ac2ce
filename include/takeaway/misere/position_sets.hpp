// The infinite sets of positions that quotient_solver.hpp computes with.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/misere/form_store.hpp"
#include "takeaway/misere/quotient.hpp"

namespace takeaway::detail {

/// The number of a set within its layer.
using set_id = std::uint32_t;

/// An endless sequence: `terms`, and then the terms from `loop_start` on, again and again.
struct lasso {
  number_span terms;
  std::size_t loop_start = 0;

  std::size_t loop_length() const noexcept { return terms.size() - loop_start; }

  set_id operator[](std::size_t k) const noexcept {
    return terms[k < terms.size() ? k : loop_start + (k - loop_start) % loop_length()];
  }

  /// Makes the loop as short, and then as early, as the sequence allows.
  void shorten() noexcept {
    const set_id* loop = terms.data() + loop_start;
    for (std::size_t length = 1; 2 * length <= loop_length(); ++length) {
      if (loop_length() % length == 0 && std::equal(loop + length, loop + loop_length(), loop)) {
        terms = terms.first(loop_start + length);
      }
    }
    for (; loop_start > 0 && terms[loop_start - 1] == terms.back(); --loop_start) {
      terms = terms.first(terms.size() - 1);
    }
  }
};

/// Infinite sets of positions, each stored once, as one layer of a decision diagram.
///
/// Layer j holds sets of positions whose heaps have kinds 1 to j. Such a set S is the sequence of
/// its slices S_0, S_1, ..., where S_k, a set of layer j - 1, holds the positions that are in S
/// once k heaps of kind j are added. If a finite monoid decides membership of S, that sequence is
/// ultimately periodic. It is stored in its shortest form, so equal sets get equal numbers.
///
/// A layer is closed when it knows, for all its sets, which pairs meet, and the shifts
/// S - h = {X : X + h is in S} by a heap h of each kind.
TAKEAWAY_LAZY
class position_sets {
 public:
  /// Every layer starts with these two. Layer 0 has no others.
  static constexpr set_id nothing = 0;
  static constexpr set_id only_empty_position = 1;

  /// It is of no use if the meter stops.
  position_sets(std::size_t kind, budget& meter) : kind_(kind) {
    const std::vector<set_id> slices{only_empty_position, nothing};
    intern(number_span(slices).last(1), 0, meter);
    intern(slices, 1, meter);
    if (kind != 0 || !meeting_.grow_to(2, 2, meter)) return;
    meeting_[only_empty_position].insert(only_empty_position);
    compared_ = 2;
  }

  std::size_t size() const noexcept { return slices_.size(); }

  /// Valid until the next set is made. The start of the loop is stored behind the terms.
  lasso slices(set_id set) const noexcept {
    const number_span stored = slices_[set];
    return {stored.first(stored.size() - 1), stored.back()};
  }

  /// The set with these slices. A new one leaves the layer open.
  TAKEAWAY_NOINLINE set_id intern(number_span terms, std::size_t loop_start, budget& meter) {
    lasso shortest{terms, loop_start};
    shortest.shorten();
    stored_.clear();
    for (const set_id term : shortest.terms) stored_.push_back(term);
    stored_.push_back(static_cast<std::uint32_t>(shortest.loop_start));
    return slices_.number_of(stored_, meter);
  }

  /// False if the meter stops. The same call then goes on.
  [[nodiscard]] TAKEAWAY_NOINLINE bool close(const position_sets& below, budget& meter) {
    // All sets but the first two stem from different elements of the quotient. Asking for its table
    // now stops an infinite quotient early.
    while (compared_ < size()) {
      if (!meter.can_hold(bipartite_monoid::bytes_for(size() - 2)) ||
          !(shifted_ < size() ? shift_next_set(below, meter) : compare_next_set(below, meter))) {
        return false;
      }
    }
    return true;
  }

  // The rest needs a closed layer.

  set_id shift(set_id set, std::size_t kind) const noexcept {
    return shifts_[set * kind_ + kind - 1];
  }

  set_id shift(set_id set, number_span kinds) const noexcept {
    for (const std::uint32_t kind : kinds) set = shift(set, kind);
    return set;
  }

  /// The sets that share a position with `set`, in a `bit_set` whose bound is `bound()`.
  bit_set meeting(set_id set) const noexcept { return meeting_[set]; }
  std::size_t bound() const noexcept { return 64 * meeting_.words_in_row(); }

 private:
  static constexpr std::uint64_t set_price = 200;
  static constexpr std::uint64_t shift_price = 45;
  static constexpr std::uint64_t slice_price = 4;

  bool shift_next_set(const position_sets& below, budget& meter) {
    const set_id set = shifted_;
    if (!shifts_.resize((std::uint64_t{set} + 1) * kind_, meter)) return false;
    std::vector<set_id> shifted;
    for (std::size_t kind = 1; kind <= kind_; ++kind) {
      const lasso own = slices(set);
      shifted.resize(own.terms.size());
      for (std::size_t k = 0; k < own.terms.size(); ++k) {
        shifted[k] = kind == kind_ ? own[k + 1] : below.shift(own[k], kind);
      }
      shifts_[set * kind_ + kind - 1] = intern(shifted, own.loop_start, meter);
      if (meter.stopped()) return false;
    }
    ++shifted_;
    return meter.charge(set_price + kind_ * (shift_price + slice_price * shifted.size()));
  }

  bool compare_next_set(const position_sets& below, budget& meter) {
    const set_id set = compared_;
    if (!meeting_.grow_to(set + 1, set + 1, meter)) return false;
    const lasso own = slices(set);
    std::uint64_t steps = 0;
    // It walks along both sets' slices until two meet, the answer is known, or both have come
    // round.
    const auto meets = [&](set_id other) {
      const lasso theirs = slices(other);
      const std::uint64_t times = own.loop_length() == theirs.loop_length() ? 1 : own.loop_length();
      std::uint64_t left =
          (std::max)(own.loop_start, theirs.loop_start) + times * theirs.loop_length();
      for (set_id x = set, y = other; left > 0; --left) {
        steps += slice_price;
        if (below.meeting_[slices_[x][0]].contains(slices_[y][0])) return true;
        x = shift(x, kind_);
        y = shift(y, kind_);
        if (x < set && y < set) return meeting_[x].contains(y);
      }
      return false;
    };
    for (set_id other = 0; other <= set; ++other, steps += slice_price) {
      if (!meets(other)) continue;
      meeting_[set].insert(other);
      meeting_[other].insert(set);
    }
    ++compared_;
    return meter.charge(steps);
  }

  std::size_t kind_;
  distinct_lists<Lazy> slices_;
  counted_array<set_id> shifts_;  ///< `kind_` of them for each set that is shifted.
  bit_table meeting_;             ///< For the sets that are compared.
  set_id shifted_ = 0;
  set_id compared_ = 0;
  std::vector<set_id> stored_;  // kept only to spare each call an allocation
};

}  // namespace takeaway::detail
