// Infinite sets of positions, each stored once, as the nodes of a layered decision diagram.
//
// Layer j holds sets of positions whose heaps have kinds 1 to j. Such a set S is the sequence of
// its slices S_0, S_1, ..., where S_k, a set of layer j - 1, holds the positions that are in S
// once k heaps of kind j are added. If a finite monoid decides membership of S, that sequence is
// ultimately periodic. It is stored in its shortest form, so equal sets get equal numbers.
//
// A layer is closed when it knows, for all its sets, which pairs meet, and the shifts
// S - h = {X : X + h is in S} by a heap h of each kind.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "takeaway/misere/quotient/bit_set.hpp"
#include "takeaway/misere/quotient/types.hpp"

namespace takeaway::detail {

/// The number of a set within its layer.
using set_id = std::uint32_t;

/// An endless sequence: `terms`, and then the terms from `loop_start` on, again and again.
struct lasso {
  std::vector<set_id> terms;
  std::size_t loop_start = 0;

  std::size_t loop_length() const noexcept { return terms.size() - loop_start; }

  set_id operator[](std::size_t k) const noexcept {
    return terms[k < terms.size() ? k : loop_start + (k - loop_start) % loop_length()];
  }

  /// Makes the loop as short, and then as early, as the sequence allows.
  void shorten() {
    const auto loop = terms.begin() + static_cast<std::ptrdiff_t>(loop_start);
    for (std::size_t length = 1; 2 * length <= loop_length(); ++length) {
      if (loop_length() % length == 0 &&
          std::equal(loop + static_cast<std::ptrdiff_t>(length), terms.end(), loop)) {
        terms.resize(loop_start + length);
      }
    }
    for (; loop_start > 0 && terms[loop_start - 1] == terms.back(); --loop_start) terms.pop_back();
  }

  friend bool operator==(const lasso&, const lasso&) = default;
};

/// One layer of the diagram.
TAKEAWAY_LAZY
class position_sets {
 public:
  /// Every layer starts with these two. Layer 0 has no others.
  static constexpr set_id nothing = 0;
  static constexpr set_id only_empty_position = 1;

  explicit position_sets(std::size_t kind) : kind_(kind) {
    intern({{nothing}, 0});
    intern({{only_empty_position, nothing}, 1});
    if (kind == 0) {
      outlines_.resize(size());
      meeting_.assign(size(), bit_set(bound_));
      meeting_[only_empty_position].insert(only_empty_position);
    }
  }

  std::size_t size() const noexcept { return slices_.size(); }
  const lasso& slices(set_id set) const noexcept { return slices_[set]; }

  std::uint64_t bytes() const noexcept {
    return sizeof(*this) + slice_bytes_ + bytes_of(slices_) + bytes_of(shifts_) +
           bytes_of(outlines_) + meeting_.size() * bit_set::bytes_for(bound_);
  }

  /// The set with these slices. A new one leaves the layer open.
  set_id intern(lasso slices) { return find_or_add(slices); }

  bool is_closed() const noexcept { return meeting_.size() == size(); }

  /// Does a small part of the work of closing the layer. Returns the steps that this took.
  std::uint64_t close_further(const position_sets& below) {
    return outlines_.size() < size() ? shift_next_set(below) : compare_next_set(below);
  }

  // The rest needs a closed layer.

  set_id shift(set_id set, std::size_t kind) const noexcept {
    return shifts_[set * kind_ + kind - 1];
  }

  /// The sets that share a position with `set`, in a `bit_set` whose bound is `bound()`.
  const bit_set& meeting(set_id set) const noexcept { return meeting_[set]; }
  std::size_t bound() const noexcept { return bound_; }

 private:
  static constexpr std::uint64_t set_price = 50;
  static constexpr std::uint64_t pair_price = 5;
  static constexpr std::uint64_t slice_price = 3;
  static constexpr std::uint64_t meeting_price = 6;

  /// What comparing two sets needs of each, in one place.
  struct outline {
    set_id first_slice;
    set_id rest;  ///< The set whose slices are the later ones.
    std::uint32_t loop_start;
    std::uint32_t loop_length;
  };

  set_id find_or_add(lasso& slices) {
    slices.shorten();
    std::uint64_t hash = slices.loop_start;
    for (const set_id term : slices.terms) hash = (hash + term + 1) * 0x9e3779b97f4a7c15;
    for (auto [known, end] = by_hash_.equal_range(hash); known != end; ++known) {
      if (slices_[known->second] == slices) return known->second;
    }
    const auto set = static_cast<set_id>(size());
    slices_.push_back(slices);
    by_hash_.emplace(hash, set);
    slice_bytes_ += bytes_of(slices_.back().terms) + 48;
    return set;
  }

  std::uint64_t shift_next_set(const position_sets& below) {
    const lasso slices = slices_[outlines_.size()];
    lasso shifted;
    for (std::size_t kind = 1; kind <= kind_; ++kind) {
      shifted = slices;
      for (std::size_t k = 0; k < slices.terms.size(); ++k) {
        shifted.terms[k] = kind == kind_ ? slices[k + 1] : below.shift(slices[k], kind);
      }
      shifts_.push_back(find_or_add(shifted));
    }
    outlines_.push_back({slices[0], shifts_.back(), static_cast<std::uint32_t>(slices.loop_start),
                         static_cast<std::uint32_t>(slices.loop_length())});
    constexpr std::uint64_t outline_price = 200;
    constexpr std::uint64_t shift_price = 45;
    constexpr std::uint64_t term_price = 5;
    return outline_price + kind_ * (shift_price + term_price * slices.terms.size());
  }

  std::uint64_t compare_next_set(const position_sets& below) {
    const auto set = static_cast<set_id>(meeting_.size());
    if (set == bound_) {
      bound_ *= 2;
      for (bit_set& row : meeting_) row.set_bound(bound_);
    }
    meeting_.emplace_back(bound_);
    std::uint64_t steps = set_price;
    for (set_id other = 0; other <= set; ++other) {
      if (meet(set, other, below, steps)) {
        meeting_[set].insert(other);
        meeting_[other].insert(set);
        steps += meeting_price;
      }
    }
    return steps;
  }

  /// Walks along both sets' slices until two meet, the answer is known, or both have come round.
  bool meet(set_id newest, set_id other, const position_sets& below, std::uint64_t& steps) const {
    const outline& a = outlines_[newest];
    const outline& b = outlines_[other];
    const std::uint64_t common_loop = a.loop_length == b.loop_length
                                          ? a.loop_length
                                          : std::uint64_t{a.loop_length} * b.loop_length;
    set_id x = newest;
    set_id y = other;
    steps += pair_price;
    for (std::uint64_t left = (std::max)(a.loop_start, b.loop_start) + common_loop; left > 0;
         --left) {
      steps += slice_price;
      if (below.meeting_[outlines_[x].first_slice].contains(outlines_[y].first_slice)) return true;
      x = outlines_[x].rest;
      y = outlines_[y].rest;
      if (x < newest && y < newest) return meeting_[x].contains(y);
    }
    return false;
  }

  std::size_t kind_;
  std::vector<lasso> slices_;
  std::unordered_multimap<std::uint64_t, deferred<set_id, Lazy>> by_hash_;
  std::uint64_t slice_bytes_ = 0;
  std::vector<set_id> shifts_;     ///< `kind_` of them for each set that has an outline.
  std::vector<outline> outlines_;  ///< For the sets that have been shifted.
  std::vector<bit_set> meeting_;   ///< For the sets that have been compared.
  std::size_t bound_ = 64;
};

}  // namespace takeaway::detail
