// The minimum excluded value: the least number that is not in a set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace takeaway::detail {

template <class Contains>
constexpr std::size_t mex(Contains contains) {
  std::size_t least = 0;
  while (contains(least)) ++least;
  return least;
}

/// The values of one position's options. It serves one position after another without being
/// cleared, as each value is marked with the round that last had it.
class option_values {
 public:
  void insert(std::size_t value) {
    if (value >= last_round_.size()) last_round_.resize(2 * value + 2);
    last_round_[value] = round_;
  }

  /// Also starts the next round.
  std::size_t take_mex() noexcept {
    const std::uint64_t round = round_++;
    return mex([&](std::size_t n) { return n < last_round_.size() && last_round_[n] == round; });
  }

 private:
  std::vector<std::uint64_t> last_round_;
  std::uint64_t round_ = 1;
};

}  // namespace takeaway::detail
