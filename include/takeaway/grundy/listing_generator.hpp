// The definition: G(n) is the least value that no option of n has. It serves any rule on heaps, at
// the cost of its moves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "takeaway/core/mex.hpp"
#include "takeaway/core/read_facts.hpp"
#include "takeaway/grundy/sequence.hpp"

namespace takeaway::detail {

template <heap_rule Rule>
class listing_generator {
 public:
  explicit listing_generator(Rule rule) : rule_(std::move(rule)) {}

  static bool has_period_theorem() noexcept { return false; }
  static std::optional<period> prove_period(const value_store& /*values*/) { return {}; }
  std::uint64_t bytes() const noexcept { return options_.bytes(); }

  bool extend(value_store& values, std::size_t size, budget& meter) {
    const auto note = [&](std::uint64_t /*amount*/, std::span<const std::uint64_t> parts) {
      std::uint64_t value = 0;
      for (const std::uint64_t part : parts) value ^= values[static_cast<std::size_t>(part)];
      options_.insert(static_cast<std::size_t>(value));
      return meter.charge(price::listed_move);
    };
    options_.take_mex();  // an error may have left a heap half done
    while (values.size() < size) {
      meter.report_heap(values.size());
      const bool solved =
          meter.charge(price::listed_heap) && meter.can_hold(values.bytes() + bytes()) &&
          list_moves(rule_, values.size(), note) && values.push_back(options_.take_mex(), meter);
      if (!solved) return false;
    }
    return true;
  }

 protected:
  const Rule& rule() const noexcept { return rule_; }

 private:
  Rule rule_;
  option_values options_;
};

}  // namespace takeaway::detail
