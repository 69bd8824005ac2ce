// A set of small integers, one bit each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace takeaway::detail {

/// Operations on two sets need both to have the same bound.
class bit_set {
 public:
  explicit bit_set(std::size_t bound) : words_(words_for(bound)) {}

  static constexpr std::size_t words_for(std::size_t bound) noexcept { return (bound + 63) / 64; }
  static constexpr std::uint64_t bytes_for(std::size_t bound) noexcept {
    return sizeof(bit_set) + 8 * std::uint64_t{words_for(bound)};
  }

  void set_bound(std::size_t bound) { words_.resize(words_for(bound)); }

  bool contains(std::size_t n) const noexcept { return ((words_[n / 64] >> (n % 64)) & 1) != 0; }
  void insert(std::size_t n) noexcept { words_[n / 64] |= std::uint64_t{1} << (n % 64); }
  void erase(std::size_t n) noexcept { words_[n / 64] &= ~(std::uint64_t{1} << (n % 64)); }

  bit_set& operator|=(const bit_set& other) noexcept {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
    return *this;
  }

  bool meets(const bit_set& other) const noexcept {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if ((words_[i] & other.words_[i]) != 0) return true;
    }
    return false;
  }

  const std::vector<std::uint64_t>& words() const noexcept { return words_; }

 private:
  std::vector<std::uint64_t> words_;
};

}  // namespace takeaway::detail
