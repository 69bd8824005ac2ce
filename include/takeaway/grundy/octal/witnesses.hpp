// Proof that a heap reaches the rare values below its own.
//
// The witnesses of witness_list.hpp leave large heaps that lie before the block. So the proof is
// made before the block is solved, and nothing is ever guessed or undone.
//
// Witnesses are learnt. When a heap needs a value that its block's witnesses missed, a split is
// sought for that heap alone. If there is none, the heap is rare. If such misses come often, the
// split joins the list. So a list stops growing near the length where one more load would cost as
// much as the searches that it saves.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/grundy/octal/colouring.hpp"
#include "takeaway/grundy/octal/layout.hpp"
#include "takeaway/grundy/octal/split_search.hpp"
#include "takeaway/grundy/octal/witness_list.hpp"
#include "takeaway/platform/threads.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class witness_book {
 public:
  /// For values below `ceiling`, with the first stretch starting at the next heap of `values`.
  witness_book(const move_table& moves, const colouring& colours, const value_store& values,
               std::size_t ceiling, kernel chosen, std::vector<witness_list> inherited)
      : moves_(&moves),
        kernel_(chosen),
        origin_(values.size()),
        bitmaps_(ceiling, 2 * stretch_size / 8),
        lists_(std::move(inherited)),
        rare_places_(ceiling) {
    lists_.resize(ceiling);
    for (std::size_t value = 0; value < ceiling; ++value) {
      if (!colours.is_common(value, origin_)) rare_places_[value] |= 0x55;
      if (!colours.is_common(value, origin_ + 1)) rare_places_[value] |= 0xaa;
    }
    note_heaps(values, origin_ - std::min(origin_ - 1, stretch_size));
  }

  /// Enters the heaps from `first` on in the bitmaps.
  void note_heaps(const value_store& values, std::size_t first) noexcept {
    values.visit_narrow([&, rows = bitmaps_[0], pitch = bitmaps_.stride()](const auto* value) {
      std::size_t bit = first + stretch_size - origin_;
      for (const std::size_t each : std::span(value + first, value + values.size())) {
        rows[each * pitch + bit / 8] |= static_cast<std::uint8_t>(1U << bit % 8);
        ++bit;
      }
    });
  }

  void next_stretch() noexcept {
    origin_ += stretch_size;
    for (std::size_t value = 0; value < lists_.size(); ++value) {
      std::memcpy(bitmaps_[value], bitmaps_[value] + stretch_size / 8, stretch_size / 8);
      std::memset(bitmaps_[value] + stretch_size / 8, 0, stretch_size / 8);
    }
  }

  /// Witnesses hold whatever the colouring, so a successor can start with these.
  std::vector<witness_list> take_lists() noexcept { return std::move(lists_); }

  /// A sequence that has stopped teaching new witnesses has most likely turned periodic, and then
  /// needs only a few of those it has. Starting afresh finds them.
  void review() noexcept {
    std::size_t total = 0;
    for (const witness_list& list : lists_) total += list.size;
    if (std::exchange(learnt_, 0) * 32 > total) return;
    for (witness_list& list : lists_) {
      for (auto& offsets : list.offsets) offsets.clear();
      list.size = 0;
    }
  }

  /// Applies this thread's share of the witnesses for values below `limit` to the block that
  /// starts at heap `first`. Returns how many loads that took.
  std::size_t witness_block(std::size_t first, std::size_t limit, share part) noexcept {
    std::size_t loads = 0;
    for (std::size_t value = 0; value < limit; ++value) {
      if (part.members > 1 && value / 4 % part.members != part.member) continue;
      lists_[value].missed.fill(rare_places_[value]);
      if (lists_[value].size == 0) continue;
      loads += dispatch<apply_witnesses>(kernel_, &lists_[value], bitmaps_at(first));
    }
    return loads;
  }

  /// Gives each heap of the block a value up to `limit` below which no rare value is missed.
  void find_doubts(std::size_t limit, std::array<std::uint16_t, block_size>& doubts) {
    missed_values_.clear();
    for (std::size_t value = 0; value < limit; ++value) {
      if (lists_[value].misses_any()) missed_values_.push_back(value);
    }
    // A value that no heap has needed yet is missed by all, and so bounds them all at once.
    const auto unneeded =
        std::find_if(missed_values_.begin(), missed_values_.end(), [&](auto value) {
          return lists_[value].size + lists_[value].near.size() + lists_[value].far.size() == 0;
        });
    doubts.fill(static_cast<std::uint16_t>(unneeded == missed_values_.end() ? limit : *unneeded));
    for (std::size_t word = 0; word < block_size / 64; ++word) {
      std::uint64_t doubted = 0;
      for (auto value = missed_values_.begin(); value != unneeded && ~doubted != 0; ++value) {
        std::uint64_t fresh = 0;
        load(fresh, &lists_[*value].missed[8 * word]);
        fresh &= ~doubted;
        for (doubted |= fresh; fresh != 0; fresh &= fresh - 1) {
          const auto bit = static_cast<std::size_t>(std::countr_zero(fresh));
          doubts[64 * word + bit] = static_cast<std::uint16_t>(*value);
        }
      }
    }
  }

  /// Whether near witnesses make up for all that this place of the block misses below `*value`.
  /// The values of a block's length of heaps stand before `value`.
  bool has_near_witnesses(std::size_t place, const std::uint16_t* value) noexcept {
    for (const std::size_t wanted : missed_values_) {
      if (wanted >= *value) break;
      if (lists_[wanted].misses(place) && !any_holds(lists_[wanted].near, value)) return false;
    }
    return true;
  }

  /// The least rare value from `from` up to `end` that the next heap cannot reach, or else `end`.
  /// The heap is in the block at `first`, which was witnessed for the values below `limit`.
  std::size_t least_unreached(const value_store& values, std::size_t first, std::size_t limit,
                              std::size_t from, std::size_t end, budget& meter) {
    const std::size_t place = values.size() - first;
    for (std::size_t value = from; value < std::min(end, lists_.size()); ++value) {
      if (value >= limit) lists_[value].missed.fill(rare_places_[value]);
      if (lists_[value].misses(place) && !reaches(values, first, value, meter)) return value;
    }
    return std::min(end, lists_.size());
  }

 private:
  static constexpr std::size_t most_listed = 4096;
  static constexpr std::size_t most_single = 256;

  /// Whether one of `list` holds for the heap whose value will stand at `value`.
  template <class Value>
  static bool any_holds(std::vector<witness>& list, const Value* value) noexcept {
    for (std::size_t i = 0; i < list.size(); ++i) {
      if (*(value - list[i].distance) != list[i].large_value) continue;
      if (i > 3) std::swap(list[i], list[i / 2]);
      return true;
    }
    return false;
  }

  const std::uint8_t* bitmaps_at(std::size_t first) const noexcept {
    return bitmaps_[0] + (first - origin_) / 8;
  }

  void learn(std::size_t first, witness_list& list, witness found) {
    if (found.distance < block_size || found.distance > stretch_size) {
      std::vector<witness>& single = found.distance < block_size ? list.near : list.far;
      if (single.size() == most_single) single.pop_back();
      single.push_back(found);
    } else if (2 * found.distance < first && list.size < most_listed) {
      // The test keeps the part set aside the smaller one, for every heap of the block.
      const std::size_t bit = stretch_size - found.distance;
      const std::size_t offset = found.large_value * bitmaps_.stride() + bit / 8;
      list.offsets[bit % 8].push_back(static_cast<std::uint32_t>(offset));
      ++list.size;
      ++learnt_;
      list.cover<8>(bitmaps_at(first) + offset, bit % 8);
    }
  }

  /// Whether the next heap has an option of `wanted`.
  bool reaches(const value_store& values, std::size_t first, std::size_t wanted, budget& meter) {
    const std::size_t heap = values.size();
    witness_list& list = lists_[wanted];
    meter.spend(60);
    const auto has_single = [&](const auto* value) {
      return any_holds(list.near, value + heap) || any_holds(list.far, value + heap);
    };
    if (values.visit_narrow(has_single)) return true;
    const bool often = heap - std::exchange(list.last_missed, heap) < 2 * block_size;
    const std::optional<witness> found = search_moves(values, wanted, meter);
    if (found && often) learn(first, list, *found);
    return found.has_value();
  }

  /// Tries every move: first the splits that the bitmaps can use, then the nearer and farther ones.
  std::optional<witness> search_moves(const value_store& values, std::size_t wanted,
                                      budget& meter) {
    const std::size_t heap = values.size();
    using range = std::array<std::size_t, 2>;
    for (const range parts :
         {range{block_size, stretch_size}, {1, block_size - 1}, {stretch_size + 1, heap}}) {
      for (const std::size_t take : moves_->splits) {
        const std::size_t last = std::min(parts[1], moves_->largest_part(heap, take));
        const std::size_t small =
            search_.find(values, heap - take, parts[0], last, wanted, kernel_, meter);
        if (small != 0) return witness{small + take, wanted ^ values[small]};
      }
      for (const std::size_t take : moves_->shrinks) {
        if (values[heap - take] == wanted) return witness{take, wanted};
      }
    }
    return std::nullopt;
  }

  const move_table* moves_;
  kernel kernel_;
  std::size_t origin_;  // the first heap of this stretch
  byte_rows bitmaps_;   // for each value, the heaps of the last stretch and of this one
  std::vector<witness_list> lists_;
  std::vector<std::uint8_t> rare_places_;   // for each value, the places mod 8 where it is rare
  std::vector<std::size_t> missed_values_;  // those that any heap of the block misses
  std::size_t learnt_ = 0;                  // witnesses added since the last review
  split_search<> search_;
};

}  // namespace takeaway::detail
