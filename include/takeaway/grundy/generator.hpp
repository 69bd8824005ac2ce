// Chooses the method that extends a Grundy sequence. The choice rests on the form of the rule and
// on what the values have shown so far, and is reviewed each time that their number doubles.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "takeaway/grundy/listing.hpp"
#include "takeaway/grundy/octal/methods.hpp"
#include "takeaway/grundy/octal/split_sets.hpp"
#include "takeaway/grundy/subtraction/methods.hpp"
#include "takeaway/grundy/subtraction/sliding_window.hpp"
#include "takeaway/runtime/any_heap_rule.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class generator {
 public:
  explicit generator(any_heap_rule rule) : rule_(std::move(rule)) {}
  generator(const generator&) = delete;
  generator& operator=(const generator&) = delete;

  /// Working memory, apart from the values.
  std::uint64_t bytes() const noexcept {
    return (codes_ ? codes_->bytes() : 0) + (sets_ ? sets_->bytes() : 0);
  }

  /// Appends values until there are `size`. If it throws, those appended so far are good.
  void extend(value_store& values, std::size_t size, budget& meter) {
    if (size <= values.size()) return;
    if (!values.reserve(size, meter)) meter.raise_if_stopped();
    rule_.visit([&](const auto& rule) { extend(rule, values, size, meter); });
    meter.raise_if_stopped();
  }

 private:
  /// Setting up the block method does not pay for fewer heaps than this.
  static constexpr std::size_t least_for_blocks = 2048;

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

  void extend_by_runs(const std::vector<take_range>& runs, value_store& values, std::size_t size,
                      budget& meter) {
    if (!sets_) sets_.emplace(std::vector<amount_run>(runs.begin(), runs.end()));
    sets_->extend(values, size, meter);
  }
  void extend(const all_but& rule, value_store& values, std::size_t size, budget& meter) {
    extend_by_runs(rule.allowed_runs(), values, size, meter);
  }
  void extend(const subtraction& rule, value_store& values, std::size_t size, budget& meter) {
    extend_by_runs(rule.amounts().runs(), values, size, meter);
  }
  void extend(const infinite_subtraction& rule, value_store& values, std::size_t size,
              budget& meter) {
    while (values.size() < size && !meter.stopped()) {
      if (values.size() >= amounts_end_) {
        const std::uint64_t end = std::max(2 * values.size(), std::min(size, least_for_blocks));
        std::vector<std::uint64_t> amounts;
        for_each_coded_move(rule, end, [&](std::uint64_t amount, auto /*parts*/) {
          meter.spend(20);
          amounts.push_back(amount);
          return true;
        });
        sets_.emplace(amount_set(amounts).runs());
        amounts_end_ = end;
      }
      sets_->extend(values, std::min(size, amounts_end_), meter);
    }
  }
  void extend(const octal& code, value_store& values, std::size_t size, budget& meter) {
    if (!codes_) codes_.emplace(code);
    codes_->extend(values, size, meter);
  }

  any_heap_rule rule_;
  std::size_t amounts_end_ = 0;
  std::optional<subtraction_methods<>> sets_;
  std::optional<octal_methods<>> codes_;
};

}  // namespace takeaway::detail
