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
