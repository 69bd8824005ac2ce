// Exact misère search on sums of heaps.
//
// A position is a multiset of heaps. Its canonical form leaves out heaps with no move, and pairs of
// heaps that last exactly one move, as neither can change an outcome.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "takeaway/misere/quotient/types.hpp"
#include "takeaway/search/judges.hpp"

namespace takeaway::detail {

/// The options of a heap. Every heap in them has a smaller number.
using option_source = std::function<option_list(std::size_t heap, budget&)>;

TAKEAWAY_LAZY
class misere_search {
 public:
  explicit misere_search(option_source source) : source_(std::move(source)) {}

  std::uint64_t bytes() const noexcept { return search_.bytes() + option_bytes_; }

  outcome solve(std::vector<std::size_t> heaps, std::uint64_t held_elsewhere, budget& meter) {
    const auto expand = [&](const std::string& state, function_ref<void(std::string)> visit) {
      const std::vector<std::size_t> whole = decode(state);
      std::vector<std::size_t> next;
      for (std::size_t i = 0; i < whole.size(); ++i) {
        if (i > 0 && whole[i] == whole[i - 1]) continue;
        const option_list& options = options_of(whole[i], meter);
        meter.set_held_elsewhere(held_elsewhere + option_bytes_);
        for (const auto& parts : options) {
          next = whole;
          next.erase(next.begin() + static_cast<std::ptrdiff_t>(i));
          next.insert(next.end(), parts.begin(), parts.end());
          visit(encode(next, meter));
        }
      }
      return children::options;
    };
    if (option_bytes_ > meter.settings().max_bytes / 4) {
      options_ = {};
      option_bytes_ = 0;
    }
    return search_.solve(encode(heaps, meter), expand, meter);
  }

 private:
  enum class length { none, one_move, longer };

  const option_list& options_of(std::size_t heap, budget& meter) {
    if (const auto found = options_.find(heap); found != options_.end()) return found->second;
    option_list options = source_(heap, meter);
    option_bytes_ += 64 + bytes_behind(options);
    return options_[heap] = std::move(options);
  }

  /// Only small heaps are looked at. A larger one that is as short stays in, which does no harm.
  length length_of(std::size_t heap, budget& meter) {
    if (heap > 24) return length::longer;
    while (lengths_.size() <= heap) {
      const option_list& options = options_of(lengths_.size(), meter);
      length found = options.empty() ? length::none : length::one_move;
      for (const auto& parts : options) {
        for (const std::size_t part : parts) {
          if (lengths_[part] != length::none) found = length::longer;
        }
      }
      lengths_.push_back(found);
    }
    return lengths_[heap];
  }

  /// Seven bits to a byte, so that most positions fit in a string's own storage.
  std::string encode(std::vector<std::size_t>& heaps, budget& meter) {
    meter.spend(6 * heaps.size());
    std::size_t single_moves = 0;
    std::erase_if(heaps, [&](std::size_t heap) {
      const length found = length_of(heap, meter);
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
  std::unordered_map<std::size_t, option_list> options_;
  std::uint64_t option_bytes_ = 0;
  std::vector<length> lengths_;
  memo_search<std::string, outcome_judge> search_{outcome_judge{true}};
};

}  // namespace takeaway::detail
