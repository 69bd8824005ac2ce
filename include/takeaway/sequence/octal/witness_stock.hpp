// The witnesses that there are to choose from, the most promising first.
//
// A witness (witness_list.hpp) covers a heap when the large part of its split has one given value.
// So the commoner that value is among the latest heaps, the more heaps it is likely to cover.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/sequence/octal/bitmaps.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class witness_stock {
 public:
  /// How far back the splits go whose small part has one value, in rising order.
  struct distances {
    std::vector<std::uint32_t> all;
    std::vector<std::uint32_t> aligned;  ///< The multiples of 8.
  };

  static std::uint64_t bytes_for(const move_table& amounts, std::size_t ceiling) noexcept {
    // The allocator tends to keep what the bitmaps of the ceiling before took.
    return bitmaps<Lazy>::bytes_for(ceiling) + bitmaps<Lazy>::bytes_for(ceiling / 2) +
           std::uint64_t{8} * bitmaps<Lazy>::depth_for(ceiling) * amounts.splits.size();
  }

  /// For values below `ceiling`. `amounts` and `threads` must outlive this.
  witness_stock(const move_table& amounts, std::size_t ceiling, kernel chosen,
                thread_pool<Lazy>& threads)
      : amounts_(&amounts),
        maps_(ceiling, chosen, threads),
        by_small_value_(ceiling),
        counts_(ceiling) {}

  std::size_t ceiling() const noexcept { return counts_.size(); }
  bitmaps<Lazy>& maps() noexcept { return maps_; }
  const distances& with_small_value(std::size_t value) const noexcept {
    return by_small_value_[value];
  }

  /// How many of the latest heaps were counted, and how many of them have `value`.
  std::size_t sample() const noexcept { return sample_; }
  std::size_t count(std::size_t value) const noexcept { return counts_[value]; }

  /// Their values, the commonest first.
  const std::vector<std::size_t>& commonest() const noexcept { return commonest_; }

  /// Adds the witnesses that go back less than `depth`, and counts the heaps before `end` anew.
  /// Returns the steps that it took.
  std::uint64_t refresh(const value_store& values, std::size_t end, std::size_t depth) {
    for (; next_part_ + amounts_->most_taken < depth; ++next_part_) {
      distances& list = by_small_value_[static_cast<std::size_t>(values[next_part_])];
      for (const std::size_t take : amounts_->splits) {
        list.all.push_back(static_cast<std::uint32_t>(next_part_ + take));
        if (list.all.back() % 8 == 0) list.aligned.push_back(list.all.back());
      }
    }
    sample_ = (std::min)(end / 2, 16 * ceiling());
    std::fill(counts_.begin(), counts_.end(), std::size_t{0});
    values.visit_narrow([&](const auto* value) {
      for (std::size_t heap = end - sample_; heap < end; ++heap) ++counts_[value[heap]];
    });
    commonest_.clear();  // sorted with the count in the high digits
    for (std::size_t each = 0; each < ceiling(); ++each) {
      if (counts_[each] != 0) commonest_.push_back(counts_[each] * ceiling() + each);
    }
    std::sort(commonest_.begin(), commonest_.end());
    std::reverse(commonest_.begin(), commonest_.end());
    for (std::size_t& each : commonest_) each %= ceiling();
    return sample_ + 30 * commonest_.size();
  }

 private:
  const move_table* amounts_;
  bitmaps<Lazy> maps_;
  std::vector<distances> by_small_value_;
  std::size_t next_part_ = 1;  // the first small part that is not in them
  std::size_t sample_ = 0;
  std::vector<std::size_t> counts_;
  std::vector<std::size_t> commonest_;
};

}  // namespace takeaway::detail
