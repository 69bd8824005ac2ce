// Exact misère search on sums of heaps.
//
// A position is a multiset of heaps. Its canonical form leaves out heaps with no move, and pairs of
// heaps that last exactly one move, as neither can change an outcome.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/misere/quotient/types.hpp"
#include "takeaway/search/valuations.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class misere_search {
 public:
  explicit misere_search(option_source source) : source_(std::move(source)) {}

  std::uint64_t bytes() const noexcept { return search_.bytes() + options_.bytes(); }
  void clear() { search_.clear(); }

  /// Empty once the meter has stopped.
  std::optional<outcome> solve(std::vector<std::size_t> heaps, budget& meter) {
    const std::uint64_t held_elsewhere = meter.held_elsewhere();
    const auto expand = [&](const std::string& state, const auto& visit) {
      const std::vector<std::size_t> whole = decode(state);
      std::vector<std::size_t> next;
      for (std::size_t i = 0; i < whole.size(); ++i) {
        if (i > 0 && whole[i] == whole[i - 1]) continue;
        const option_list& options = options_of(whole[i], meter);
        meter.set_held_elsewhere(held_elsewhere + options_.bytes());
        for (const auto& parts : options) {
          next = whole;
          next.erase(next.begin() + static_cast<std::ptrdiff_t>(i));
          next.insert(next.end(), parts.begin(), parts.end());
          if (!visit(encode(next, meter))) return;
        }
      }
    };
    if (!find_lengths(heaps, meter)) return std::nullopt;
    return search_.solve(encode(heaps, meter), expand, meter);
  }

 private:
  enum class length { none, one_move, longer };

  /// Only heaps up to this are looked at. A larger one that is as short stays in, which does no
  /// harm.
  static constexpr std::size_t largest_short_heap = 24;
  static constexpr std::uint64_t heap_price = 6;

  /// Valid until the next call. Empty once the meter has stopped.
  const option_list& options_of(std::size_t heap, budget& meter) {
    if (const option_list* found = options_.find(heap)) return *found;
    latest_options_ = source_(heap, meter);
    if (meter.stopped()) {
      latest_options_.clear();
    } else if (!options_.store(heap, latest_options_, meter.bytes_allowed() / 4)) {
      options_.clear();
    }
    return latest_options_;
  }

  /// For all the small heaps that can follow from these.
  bool find_lengths(const std::vector<std::size_t>& heaps, budget& meter) {
    const std::size_t largest = heaps.empty() ? 0 : *std::max_element(heaps.begin(), heaps.end());
    while (lengths_.size() <= (std::min)(largest, largest_short_heap)) {
      const option_list& options = options_of(lengths_.size(), meter);
      if (meter.stopped()) return false;
      length found = options.empty() ? length::none : length::one_move;
      for (const auto& parts : options) {
        for (const std::size_t part : parts) {
          if (lengths_[part] != length::none) found = length::longer;
        }
      }
      lengths_.push_back(found);
    }
    return true;
  }

  /// Seven bits to a byte, so that most positions fit in a string's own storage.
  std::string encode(std::vector<std::size_t>& heaps, budget& meter) {
    static_cast<void>(meter.charge(heap_price * heaps.size()));
    std::size_t single_moves = 0;
    std::erase_if(heaps, [&](std::size_t heap) {
      const length found = heap < lengths_.size() ? lengths_[heap] : length::longer;
      single_moves += found == length::one_move ? 1 : 0;
      return found != length::longer;
    });
    if (single_moves % 2 == 1) {
      const auto first = std::find(lengths_.begin(), lengths_.end(), length::one_move);
      heaps.push_back(static_cast<std::size_t>(first - lengths_.begin()));
    }
    std::sort(heaps.begin(), heaps.end());
    std::string state;
    for (std::size_t heap : heaps) {
      for (; heap >= 128; heap /= 128) state += static_cast<char>(128 + heap % 128);
      state += static_cast<char>(heap);
    }
    return state;
  }

  static std::vector<std::size_t> decode(const std::string& state) {
    std::vector<std::size_t> heaps;
    unsigned shift = 0;
    for (const char each : state) {
      const std::size_t byte = static_cast<std::uint8_t>(each);
      if (shift == 0) heaps.push_back(0);
      heaps.back() |= byte % 128 << shift;
      shift = byte < 128 ? 0 : shift + 7;
    }
    return heaps;
  }

  option_source source_;
  memo_table<deferred<std::size_t, Lazy>, option_list> options_;
  option_list latest_options_;
  std::vector<length> lengths_;
  memo_search<deferred<std::string, Lazy>, outcome_valuation> search_{outcome_valuation{true}};
};

}  // namespace takeaway::detail
