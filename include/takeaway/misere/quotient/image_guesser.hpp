// Lists the elements of a quotient that a new heap might map to.
//
// This is the misère counterpart of the mex rule. A heap cannot lose in a context where one of its
// options loses, which rules out most elements. It must lose in many of the other contexts, so the
// elements that lose in the most contexts come first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/misere/quotient/bit_set.hpp"
#include "takeaway/misere/quotient/types.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class image_guesser {
 public:
  using element = bipartite_monoid::element;

  /// Asks the meter for what the constructor needs.
  [[nodiscard]] static bool pay_for(std::size_t order, budget_share share) {
    const std::uint64_t row_price = price::new_bit_set + price::monoid_product * order / 2;
    return share.can_hold(bytes_for(order)) && share.charge(order * row_price);
  }

  explicit image_guesser(std::shared_ptr<const bipartite_monoid> monoid)
      : monoid_(std::move(monoid)) {
    const std::size_t order = monoid_->order();
    losing_contexts_.assign(order, bit_set(order));
    std::vector<std::pair<std::size_t, element>> by_wins;
    for (element x = 0; x < order; ++x) {
      std::size_t wins = order;
      for (element z = 0; z < order; ++z) {
        if (!monoid_->losing[monoid_->product(x, z)]) continue;
        losing_contexts_[x].insert(z);
        --wins;
      }
      by_wins.emplace_back(wins, x);
    }
    std::sort(by_wins.begin(), by_wins.end());
    for (const auto& ranked : by_wins) likeliest_first_.push_back(ranked.second);
  }

  std::uint64_t bytes() const noexcept { return bytes_for(monoid_->order()); }

  /// Includes the image of a heap with these options, if it has one. `images` are those of the
  /// smaller heaps.
  std::vector<element> guesses(const option_list& options, const std::vector<element>& images,
                               budget& meter) const {
    if (options.empty()) return {bipartite_monoid::identity};
    const std::size_t order = monoid_->order();
    const std::uint64_t set_price = 4 + bit_set::words_for(order) / 2;
    if (!meter.charge(price::new_bit_set + (order + options.size()) * set_price)) return {};
    bit_set winning(order);
    for (const auto& parts : options) {
      element option = bipartite_monoid::identity;
      for (const std::size_t part : parts) option = monoid_->product(option, images[part]);
      winning |= losing_contexts_[option];
    }
    std::vector<element> possible;
    for (const element x : likeliest_first_) {
      if (!losing_contexts_[x].meets(winning)) possible.push_back(x);
    }
    return possible;
  }

 private:
  static std::uint64_t bytes_for(std::size_t order) noexcept {
    return order * (bit_set::bytes_for(order) + sizeof(element));
  }

  std::shared_ptr<const bipartite_monoid> monoid_;
  std::vector<bit_set> losing_contexts_;  ///< For each x, the z with xz in the P-portion.
  std::vector<element> likeliest_first_;
};

}  // namespace takeaway::detail
