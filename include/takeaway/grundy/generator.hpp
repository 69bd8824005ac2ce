// Chooses the method that extends a Grundy sequence. The choice rests on the form of the rule and
// on what the values have shown so far, and is reviewed each time that their number doubles.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "takeaway/grundy/kernel/block_method.hpp"
#include "takeaway/grundy/kernel/byte_lanes.hpp"
#include "takeaway/grundy/kernel/sliding_window.hpp"
#include "takeaway/grundy/kernel/split_sets.hpp"
#include "takeaway/grundy/kernel/textbook.hpp"
#include "takeaway/rules/any_heap_rule.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class generator {
 public:
  explicit generator(any_heap_rule rule) : rule_(std::move(rule)) {}
  generator(const generator&) = delete;
  generator& operator=(const generator&) = delete;

  /// Working memory, apart from the values.
  std::uint64_t bytes() const noexcept {
    return (blocks_ ? blocks_->bytes() : 0) + (sets_ ? sets_->bytes() : 0);
  }

  /// Appends values until there are `size`. If it throws, those appended so far are good.
  void extend(value_store& values, std::size_t size, budget& meter) {
    if (size <= values.size()) return;
    values.reserve(size, meter);
    try {
      rule_.visit([&](const auto& rule) { extend(rule, values, size, meter); });
    } catch (...) {
      retire_blocks();
      throw;
    }
  }

 private:
  /// Setting up the block method does not pay for fewer heaps than this.
  static constexpr std::size_t least_for_blocks = 4 * block_size;

  template <class Rule>
  static void extend_by_formula(const Rule& rule, value_store& values, std::size_t size,
                                budget& meter) {
    while (values.size() < size) {
      meter.spend(4);
      values.push_back(rule.grundy(std::uint64_t{values.size()}), meter);
    }
  }

  template <class Rule>
  void extend(const Rule& rule, value_store& values, std::size_t size, budget& meter) {
    extend_by_formula(rule, values, size, meter);
  }

  void extend(const user_rule<>& rule, value_store& values, std::size_t size, budget& meter) {
    if (rule.has_closed_form()) return extend_by_formula(rule, values, size, meter);
    extend_by_listing(rule, values, size, meter);
  }

  void extend(const all_but& rule, value_store& values, std::size_t size, budget& meter) {
    extend_by_sliding(rule.allowed_runs(), values, size, meter);
  }

  void extend(const subtraction& rule, value_store& values, std::size_t size, budget& meter) {
    const amount_set<>& amounts = rule.amounts();
    if (amounts.count_up_to(unlimited) > 32 * amounts.runs().size()) {
      return extend_by_sliding(amounts.runs(), values, size, meter);
    }
    if (moves_.shrinks.empty()) list_amounts(rule, amounts.largest(), meter);
    if (byte_lanes<>::suits(moves_.shrinks)) {
      return byte_lanes<>::extend(moves_.shrinks, values, size, meter);
    }
    in_rounds(values, size, meter,
              [&](std::size_t end) { extend_by_subtracting(moves_.shrinks, values, end, meter); });
  }

  void extend(const infinite_subtraction& rule, value_store& values, std::size_t size,
              budget& meter) {
    while (values.size() < size) {
      if (values.size() >= amounts_end_) {
        const std::size_t end = std::max(2 * values.size(), std::min(size, least_for_blocks));
        list_amounts(rule, end, meter);
        amounts_end_ = end;
        retire_blocks();
      }
      in_rounds(values, std::min(size, amounts_end_), meter, [&](std::size_t end) {
        extend_by_subtracting(moves_.shrinks, values, end, meter);
      });
    }
  }

  void extend(const octal& code, value_store& values, std::size_t size, budget& meter) {
    const auto directly = [&](std::size_t end) {
      if (!sets_) sets_.emplace(code, values.size());
      sets_->extend(values, end, meter);
    };
    if (!code.tail().empty() || code.most_parts() == 3) return directly(size);
    if (moves_.least_heap == 0) moves_ = move_table(code);
    first_block_ = least_for_blocks + code.head().size();
    in_rounds(values, size, meter, directly);
  }

  template <class Rule>
  void list_amounts(const Rule& rule, std::uint64_t largest, budget& meter) {
    std::vector<std::size_t> amounts;
    for_each_coded_move(rule, largest, [&](std::uint64_t amount, auto /*parts*/) {
      meter.spend(20);
      amounts.push_back(amount);
      return true;
    });
    moves_.shrinks = std::move(amounts);
  }

  /// Runs the block method where it is the quicker, and `directly(end)` elsewhere.
  template <class Directly>
  void in_rounds(value_store& values, std::size_t size, budget& meter, Directly directly) {
    while (values.size() < size) {
      if (values.size() >= next_review_) review(values, meter);
      const std::size_t end = std::min(size, next_review_);
      if (!blocks_) {
        directly(end);
      } else if (!blocks_->extend(values, end, meter)) {
        retire_blocks();
      }
    }
  }

  void retire_blocks() noexcept {
    if (blocks_) witnesses_ = blocks_->take_witnesses();
    blocks_.reset();
    next_review_ = 0;
  }

  void review(const value_store& values, budget& meter) {
    const std::size_t size = values.size();
    next_review_ = size < first_block_ ? first_block_ : 2 * size;
    if (size < first_block_) return;
    meter.spend(2 * size);
    if (values.ceiling() > 16 * most_planes) return blocks_.reset();
    if (!moves_.splits.empty()) census_.catch_up(values);
    const auto [colours, rare_heaps] = census_.best(moves_.splits);
    const std::size_t planes = common_options<>::planes_for(colours, values.ceiling());
    // A plane costs each move about 1/128 of the time that the direct methods take for one option.
    const std::size_t moves = moves_.shrinks.size() + rare_heaps * moves_.splits.size();
    const std::size_t options = moves_.shrinks.size() + (moves_.splits.empty() ? 0 : size / 2);
    if (planes > most_planes || moves * planes > 128 * options) return blocks_.reset();
    if (blocks_ && blocks_->colours() == colours) return blocks_->review();
    sets_.reset();
    if (blocks_) witnesses_ = blocks_->take_witnesses();
    blocks_.reset();
    meter.hold(values.bytes() + block_method<>::bytes_for(planes));
    blocks_ = std::make_unique<block_method<>>(moves_, colours, values, meter.settings(),
                                               std::exchange(witnesses_, {}));
  }

  any_heap_rule rule_;
  move_table moves_;
  std::size_t amounts_end_ = 0;  // an infinite set is listed up to here
  std::size_t first_block_ = least_for_blocks;
  std::size_t next_review_ = 0;
  value_census<> census_;
  std::optional<split_sets<>> sets_;
  std::unique_ptr<block_method<>> blocks_;
  std::vector<witness_list> witnesses_;  // from the last block method, for the next
};

}  // namespace takeaway::detail
