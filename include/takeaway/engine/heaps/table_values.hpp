#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "takeaway/grundy/sequence.hpp"

namespace takeaway::detail {

/// The values of single heaps from a table that grows on demand, and that answers for every heap
/// once its period is proved.
template <class Generator>
class table_values {
 public:
  template <class Rule>
  explicit table_values(const Rule& rule) : generator_(rule) {}

  /// Makes the values up to `heap` known. `unlimited` stands for any larger heap.
  bool cover(std::uint64_t heap, budget& meter) {
    if (sequence_.covers(heap)) return true;
    // A little more than asked keeps a run of ever larger questions linear.
    const std::uint64_t known = sequence_.values.size();
    if (sequence_.grow(generator_, (std::max)(heap, known + known / 16), meter)) return true;
    const std::optional<resource> limit = meter.stopped_by();
    return limit && sequence_.covers(heap) && meter.resume_after(*limit);
  }

  bool covers(std::uint64_t heap) const noexcept { return sequence_.covers(heap); }
  std::uint64_t bytes() const noexcept { return sequence_.values.bytes() + generator_.bytes(); }
  const std::optional<period>& cycle() const noexcept { return sequence_.cycle; }

  template <heap_type N>
  N operator[](const N& heap) const {
    return sequence_[heap];
  }

 protected:
  const Generator& generator() const noexcept { return generator_; }

 private:
  Generator generator_;
  grundy_sequence sequence_;
};

}  // namespace takeaway::detail
