// Chooses how the Grundy values of a subtraction set are found, from its form and the values so
// far.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/base/amounts.hpp"
#include "takeaway/sequence/subtraction/byte_lanes.hpp"
#include "takeaway/sequence/subtraction/plain_loop.hpp"
#include "takeaway/sequence/subtraction/sliding_window.hpp"
#include "takeaway/sequence/subtraction/value_layers.hpp"

namespace takeaway::detail {

/// One object serves one store, which nothing else may change between its calls.
TAKEAWAY_LAZY
class subtraction_methods {
 public:
  /// `runs` is in rising order, with gaps.
  explicit subtraction_methods(std::vector<amount_run> runs) : runs_(std::move(runs)) {
    std::uint64_t count = 0;
    for (const amount_run& run : runs_) count += run.most - run.least + 1;
    slides_ = count == 0 || count > long_run * runs_.size();
    if (slides_) return;
    amounts_ = std::vector<std::uint64_t>(static_cast<std::size_t>(count));
    std::size_t listed = 0;
    for (const amount_run& run : runs_) {
      for (std::uint64_t amount = run.least; amount <= run.most; ++amount)
        amounts_[listed++] = amount;
    }
  }

  /// Working memory, apart from the values.
  std::uint64_t bytes() const noexcept {
    return runs_.size() * sizeof(amount_run) + amounts_.size() * sizeof(std::uint64_t) +
           windows_.bytes() + (layers_ ? layers_->bytes() : 0);
  }

  /// Appends values until there are `size`. False if the meter stopped; a later call goes on.
  bool extend(value_store& values, std::size_t size, budget& meter);

 private:
  /// Runs that are longer than this on average are worth a window each.
  static constexpr std::uint64_t long_run = 32;
  /// Setting up the layers does not pay for a table of this many heaps.
  static constexpr std::size_t short_table = 512;

  std::vector<amount_run> runs_;
  bool slides_;
  std::vector<std::uint64_t> amounts_;  // unless it slides
  sliding_windows<Lazy> windows_;
  std::optional<value_layers<Lazy>> layers_;
};

template <class Lazy>
bool subtraction_methods<Lazy>::extend(value_store& values, std::size_t size, budget& meter) {
  if (size <= values.size()) return true;
  if (!values.reserve(size, meter)) return false;
  if (slides_) {
    windows_.extend(runs_, values, size, meter);
  } else if (byte_lanes<Lazy>::suits(amounts_, values)) {
    byte_lanes<Lazy>::extend(amounts_, values, size, meter);
  } else {
    if (values.ceiling() > value_layers<Lazy>::most_values) {
      layers_.reset();
    } else if (!layers_ && size > short_table) {
      layers_.emplace(amounts_, values.size());
    }
    if (layers_) layers_->extend(values, size, meter);
    extend_by_subtracting(amounts_, values, size, meter);
  }
  return !meter.stopped();
}

TAKEAWAY_COMPILED_ONCE(bool subtraction_methods<>::extend(value_store&, std::size_t, budget&));

}  // namespace takeaway::detail
