// The flat containers that forms and quotients are built from: lists of numbers, and sets of them
// as bits. The options of a heap come as such lists.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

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

  void drop_last() noexcept {
    numbers_.cut_to(numbers_.size() - (*this)[size() - 1].size());
    ends_.cut_to(size() - 1);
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
    std::uint64_t key = hash_of(list);
    for (; const std::uint32_t* known = numbers_.find(key); ++key) {
      const number_span other = lists_[*known];
      if (std::equal(list.begin(), list.end(), other.begin(), other.end())) return *known;
    }
    if (size() == heap_number_bound) meter.stop_for_memory();
    const auto number = static_cast<std::uint32_t>(size());
    if (lists_.add(list, meter) && !numbers_.store(key, number, meter)) lists_.drop_last();
    return number;
  }

 private:
  number_lists lists_;
  memo_table<std::uint64_t, std::uint32_t> numbers_;  ///< By hash, or the next key that is free.
};

TAKEAWAY_LAZY
TAKEAWAY_NOINLINE void sort_numbers(std::vector<std::uint32_t>& numbers) {
  std::sort(numbers.begin(), numbers.end());
}

TAKEAWAY_LAZY
void make_distinct(std::vector<std::uint32_t>& numbers) {
  sort_numbers<Lazy>(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

/// A row of a `bit_table`. Operations on two sets need both to have the same bound.
struct bit_set {
  std::span<std::uint64_t> words;

  bool contains(std::size_t n) const noexcept { return ((words[n / 64] >> (n % 64)) & 1) != 0; }
  void insert(std::size_t n) const noexcept { words[n / 64] |= std::uint64_t{1} << (n % 64); }
  void erase(std::size_t n) const noexcept { words[n / 64] &= ~(std::uint64_t{1} << (n % 64)); }

  bit_set cleared() const noexcept {
    for (std::uint64_t& word : words) word = 0;
    return *this;
  }

  void unite(bit_set other) const noexcept {
    for (std::size_t i = 0; i < words.size(); ++i) words[i] |= other.words[i];
  }

  bool meets(bit_set other) const noexcept {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if ((words[i] & other.words[i]) != 0) return true;
    }
    return false;
  }
};

/// Sets of the numbers below a bound, one bit each.
class bit_table {
 public:
  std::size_t words_in_row() const noexcept { return width_; }
  bit_set operator[](std::size_t row) const noexcept {
    return {{words_.data() + row * width_, width_}};
  }

  /// Makes it so many empty sets.
  [[nodiscard]] bool assign(std::size_t rows, std::size_t bound, budget& meter) {
    width_ = (bound + 63) / 64;
    return words_.assign(std::uint64_t{rows} * width_, meter);
  }

  /// Keeps the sets that it has. Neither number may fall.
  [[nodiscard]] bool grow_to(std::size_t rows, std::size_t bound, budget& meter) {
    if (bound > 64 * width_) {
      bit_table wider;
      if (!wider.assign(rows, (std::max)(bound, 128 * width_), meter)) return false;
      for (std::size_t i = 0; i < words_.size(); ++i)
        wider[i / width_].words[i % width_] = words_[i];
      *this = std::move(wider);
    }
    return words_.resize(std::uint64_t{rows} * width_, meter);
  }

 private:
  counted_array<std::uint64_t> words_;
  std::size_t width_ = 0;
};

}  // namespace takeaway::detail
