// What the nimber search knows about each part.
//
// The records are in a memo table. A rule's dense index puts an array before that, whose slots keep
// their parts: so a part whose index clashes, or is far out, merely goes to the memo table.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/search/state_rule.hpp"

namespace takeaway::detail {

/// A part's value, or else the set of small values that it does not have. Also, roughly, the
/// logarithm of the work that it took to learn this.
class nimber_record {
 public:
  static constexpr unsigned payload_bits = 26;
  static constexpr std::uint32_t payload_mask = (std::uint32_t{1} << payload_bits) - 1;

  nimber_record() = default;

  /// The value must fit the payload.
  static nimber_record of_value(std::uint64_t value, std::uint64_t states_searched) noexcept {
    return nimber_record(exact_bit | worth_of(states_searched) | static_cast<std::uint32_t>(value));
  }

  nimber_record without(std::uint64_t values, std::uint64_t states_searched) const noexcept {
    return nimber_record((std::max)(worth(), worth_of(states_searched)) |
                         (static_cast<std::uint32_t>(values_ruled_out() | values) & payload_mask));
  }

  bool is_exact() const noexcept { return bits_ >= exact_bit; }
  std::uint32_t value() const noexcept { return bits_ & payload_mask; }
  std::uint32_t values_ruled_out() const noexcept { return is_exact() ? 0 : value(); }
  std::uint32_t worth() const noexcept { return bits_ & ~(exact_bit | payload_mask); }

  bool rules_out(std::uint64_t value) const noexcept {
    return value < payload_bits && (values_ruled_out() >> value & 1U) != 0;
  }

 private:
  static constexpr std::uint32_t exact_bit = std::uint32_t{1} << 31;

  explicit nimber_record(std::uint32_t bits) noexcept : bits_(bits) {}

  static std::uint32_t worth_of(std::uint64_t states_searched) noexcept {
    const auto digits = static_cast<std::uint32_t>(std::bit_width(states_searched));
    return (std::min)(digits, std::uint32_t{31}) << payload_bits;
  }

  std::uint32_t bits_ = 0;
};

/// When it is full, it forgets what is cheapest to find again.
template <state_rule Rule>
class nimber_table {
  using state = typename Rule::state;
  using table = memo_table<state, nimber_record>;

 public:
  static constexpr bool has_array =
      has_dense_index<Rule> && (is_trusted<Rule> || std::default_initializable<state>);

  /// The part's index, or else its tag in the memo table.
  using place = std::conditional_t<has_array, std::uint64_t, typename table::tag_type>;

  /// Whether the array has all the records. A look-up then costs less than making the state.
  bool is_dense() const noexcept { return has_array && hashed_.size() == 0; }
  bool is_empty() const noexcept { return hashed_.size() == 0 && array_.empty(); }
  bool fits_cache() const noexcept { return has_array || hashed_.bytes() <= (1 << 20); }

  /// Whether there is so little room that the search only finds the same things again and again.
  bool is_exhausted() const noexcept { return forgotten_ / most_refills > hashed_.size(); }
  void start_question() noexcept { forgotten_ = 0; }

  void clear() noexcept {
    hashed_.clear();
    array_ = {};
    keys_ = {};
    stored_ = forgotten_ = 0;
  }

  /// The value that the rule states. The first parts that have one are noted, to be checked.
  std::optional<std::uint64_t> stated_value(const Rule& rule, const state& part, bool last_loses) {
    const auto known = known_value_of(rule, part, last_loses);
    if (!is_trusted<Rule> && known && stated_bytes_ < most_stated_bytes) {
      stated_.push_back(part);
      stated_bytes_ += 64 + sizeof part + bytes_behind(part);
    }
    return known;
  }

  std::vector<state> take_stated_parts() noexcept {
    stated_bytes_ = 0;
    return std::exchange(stated_, {});
  }

  /// Where the part's record is. The processor starts to fetch it.
  TAKEAWAY_ALWAYS_INLINE place place_of(const Rule& rule, const state& part) const {
    if constexpr (has_array) {
      return static_cast<place>(rule.dense_index(part));
    } else {
      const place tag = table::tag_of(part);
      hashed_.prefetch(tag);
      return tag;
    }
  }

  TAKEAWAY_ALWAYS_INLINE nimber_record find(const state& part, place at) const {
    const nimber_record* found = nullptr;
    if constexpr (has_array) {
      if (at < array_.size() && array_[static_cast<std::size_t>(at)].is_for(part)) {
        return array_[static_cast<std::size_t>(at)].record;
      }
      if (hashed_.size() != 0) found = find_hashed(part);
    } else {
      found = hashed_.find(part, at);
    }
    return found == nullptr ? nimber_record{} : *found;
  }

  /// Stops the meter once the table is exhausted.
  void store(const Rule& rule, const state& part, nimber_record record, budget& meter) {
    if constexpr (has_array) {
      if (store_in_array(part, place_of(rule, part), record, meter)) return;
    }
    while (!hashed_.try_store(part, record, meter)) {
      const bool has_dropped =
          hashed_.drop_beside(part, [](nimber_record each) { return each.worth(); });
      forgotten_ += has_dropped || hashed_.size() != 0 ? 1 : most_refills;
      if (!has_dropped) break;
    }
    if (is_exhausted()) meter.stop_for_memory();
  }

 private:
  static constexpr std::uint64_t most_refills = 1000;
  static constexpr std::uint64_t most_stated_bytes = 1 << 16;
  static constexpr bool keeps_parts = has_array && !is_trusted<Rule>;

  struct keyed_slot {
    state part = {};
    nimber_record record;

    bool is_for(const state& other) const { return part == other; }
  };

  struct trusted_slot {
    nimber_record record;

    static bool is_for(const state& /*other*/) noexcept { return true; }
  };

  using slot = std::conditional_t<keeps_parts, keyed_slot, trusted_slot>;

  // NOLINTNEXTLINE(performance-unnecessary-value-param): the caller's own then stays in registers
  TAKEAWAY_NOINLINE const nimber_record* find_hashed(state part) const {
    return hashed_.find(part);
  }

  bool store_in_array(const state& part, place index, nimber_record record, budget& meter) {
    if (index >= array_.size() && !grow_array(index, meter)) return false;
    slot& own = array_[static_cast<std::size_t>(index)];
    if constexpr (keeps_parts) {
      if (!own.is_for(part)) {
        const std::uint64_t behind = bytes_behind(part);
        if (own.record.worth() != 0) return false;
        if (behind != 0 && (behind > meter.bytes_allowed() || !keys_.add(behind, meter))) {
          return false;
        }
        own.part = part;
        ++stored_;
      }
    }
    own.record = record;
    return true;
  }

  /// An array that would be mostly gaps gets little memory.
  bool grow_array(place index, budget& meter) {
    constexpr std::uint64_t most_gaps = 1 << 18;
    const bool is_sparse = keeps_parts && index / 16 > stored_;
    const std::uint64_t most = meter.bytes_allowed() / (is_sparse ? 16 : 2) / sizeof(slot);
    if (index >= most || (is_sparse && index > most_gaps)) return false;
    return array_.resize((std::min)(index + index / 2 + 1, most), meter);
  }

  table hashed_;
  std::uint64_t forgotten_ = 0;

  counted_array<slot> array_;
  claim keys_;
  std::uint64_t stored_ = 0;

  std::vector<state> stated_;
  std::uint64_t stated_bytes_ = 0;
};

}  // namespace takeaway::detail
