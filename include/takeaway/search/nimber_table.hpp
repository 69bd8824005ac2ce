// What the nimber search has learnt: about each part, and about whether pruning pays.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/search/state_rule.hpp"

namespace takeaway::detail {

/// A part's value, or else the set of small values that it does not have.
struct nimber_record {
  static constexpr unsigned payload_bits = 26;

  std::uint32_t payload : payload_bits;
  std::uint32_t worth : 5;  ///< The logarithm of the work that it took, and 0 if nothing is known.
  std::uint32_t is_exact : 1;

  bool rules_out(std::uint64_t value) const noexcept {
    return value < payload_bits && (payload >> value & 1U) != 0;
  }
};

/// The records are in a memo table, which forgets what is cheapest to find again when it is full. A
/// rule's dense index puts an array before that, whose slots keep their parts: so a part whose
/// index clashes, or is far out, merely goes to the memo table.
template <state_rule Rule>
class nimber_table {
  using state = typename Rule::state;

 public:
  /// Whether the array has all the records. A look-up then costs less than making the state.
  bool is_dense() const noexcept { return has_array && hashed_.size() == 0; }

  /// Whether a look-up mostly misses the cache.
  bool is_large() const noexcept { return !has_array && hashed_.size() > 1 << 16; }

  /// Whether there is so little room that the search only finds the same things again and again.
  bool is_exhausted() const noexcept {
    return thinnings_ > most_thinnings || (hashed_.size() == 0 && array_.empty());
  }
  void start_question() noexcept { thinnings_ = 0; }

  /// What `find` needs to know of a part. The processor starts to fetch its slot.
  TAKEAWAY_ALWAYS_INLINE std::uint64_t hash_for(const state& part) const {
    const std::uint64_t hash = has_array ? 0 : hash_of(part);
    hashed_.prefetch_slot(hash);
    return hash;
  }

  TAKEAWAY_ALWAYS_INLINE void prefetch(const auto& parts) const { hashed_.prefetch_entries(parts); }

  TAKEAWAY_ALWAYS_INLINE nimber_record find(const Rule& rule, const state& part,
                                            std::uint64_t hash) const {
    const nimber_record* found = has_array ? find_in(array_, rule, part) : hashed_.find(part, hash);
    if (has_array && found == nullptr && hashed_.size() != 0) found = hashed_.find(part);
    return found == nullptr ? nimber_record{} : *found;
  }

  nimber_record find(const Rule& rule, const state& part) const {
    return find(rule, part, hash_for(part));
  }

  /// Valid until the next `store`.
  auto array() const noexcept { return std::span<const slot>(array_); }

  /// `unlimited` unless the array has the value of each.
  TAKEAWAY_ALWAYS_INLINE static std::uint64_t nim_sum_in(const auto& slots, const Rule& rule,
                                                         std::span<state> parts) {
    std::uint64_t sum = 0;
    TAKEAWAY_UNROLL(3)
    for (const state& part : parts) {
      const nimber_record* found = find_in(slots, rule, part);
      if (found == nullptr || !found->is_exact) return unlimited;
      sum ^= found->payload;
    }
    return sum;
  }

  /// Notes a part's `value`, or else the set of values that its options have `reached`, and how
  /// many states that took. Stops the meter once the table is exhausted.
  void store(const Rule& rule, const state& part, std::optional<std::uint64_t> value,
             std::uint64_t reached, std::uint64_t work, budget& meter) {
    constexpr std::uint32_t mask = (std::uint32_t{1} << nimber_record::payload_bits) - 1;
    const nimber_record old = value ? nimber_record{} : find(rule, part);
    if (value.value_or(0) > mask || old.is_exact) return;  // as on the way round a cycle
    const std::size_t worth = std::clamp<std::size_t>(bit_length(work), old.worth, 31);
    const nimber_record record{
        static_cast<std::uint32_t>(value.value_or(old.payload | reached)) & mask,
        static_cast<std::uint32_t>(worth) & 31U, value.has_value()};
    if constexpr (has_array) {
      const auto index = static_cast<std::uint64_t>(rule.dense_index(part));
      if (store_in_array(part, index, record, meter)) return;
    }
    while (!hashed_.store(part, record, meter) && hashed_.size() != 0 && !is_exhausted()) {
      meter.resume_after(resource::memory);
      forget_cheapest_quarter();
      static_cast<void>(meter.charge(10 * std::uint64_t{hashed_.size()}));
    }
  }

 private:
  static constexpr std::uint64_t most_thinnings = 4000;
  static constexpr bool is_keyed = !is_trusted<Rule>;
  static constexpr bool has_array =
      has_dense_index<Rule> && (!is_keyed || std::default_initializable<state>);

  struct keyed_slot {
    state at = {};
    nimber_record record = {};
  };

  struct trusted_slot {
    struct any_part {
      bool operator==(const state& /*part*/) const noexcept { return true; }
    };
    static constexpr any_part at{};
    nimber_record record;
  };

  using slot = std::conditional_t<has_array && is_keyed, keyed_slot, trusted_slot>;

  TAKEAWAY_ALWAYS_INLINE static const nimber_record* find_in([[maybe_unused]] const auto& slots,
                                                             [[maybe_unused]] const Rule& rule,
                                                             [[maybe_unused]] const state& part) {
    if constexpr (has_array) {
      const auto index = static_cast<std::uint64_t>(rule.dense_index(part));
      const auto place = static_cast<std::size_t>(index);
      if (index < slots.size() && slots[place].at == part) return &slots[place].record;
    }
    return nullptr;
  }

  /// Of equals, the oldest go.
  TAKEAWAY_COLD void forget_cheapest_quarter() {
    std::array<std::size_t, 32> to_drop{};
    for (const auto& each : hashed_) ++to_drop[each.value.worth];
    std::size_t left = hashed_.size() / 4 + 1;
    for (std::size_t& count : to_drop) left -= count = (std::min)(count, left);
    hashed_.keep_if([&](const auto& each) {
      std::size_t& count = to_drop[each.value.worth];
      return std::exchange(count, count == 0 ? 0 : count - 1) == 0;
    });
    ++thinnings_;
  }

  bool store_in_array(const state& part, std::uint64_t index, nimber_record record, budget& meter) {
    if (index >= array_.size() && !grow_array(index, meter)) return false;
    slot& own = array_[static_cast<std::size_t>(index)];
    if constexpr (is_keyed) {
      if (!(own.at == part)) {
        const std::uint64_t behind = bytes_behind(part);
        if (own.record.worth != 0 || behind > meter.bytes_allowed()) return false;
        if (behind != 0 && !keys_.add(behind, meter)) return false;
        own.at = part;
        ++stored_;
      }
    }
    own.record = record;
    return true;
  }

  /// An array that would be mostly gaps gets little memory.
  bool grow_array(std::uint64_t index, budget& meter) {
    constexpr std::uint64_t most_gaps = 1 << 18;
    const bool is_sparse = is_keyed && index / 16 > stored_;
    const std::uint64_t most = meter.bytes_allowed() / (is_sparse ? 16 : 2) / sizeof(slot);
    if (index >= most || (is_sparse && index > most_gaps)) return false;
    return array_.resize((std::min)(index + index / 2 + 1, most), meter);
  }

  memo_table<state, nimber_record> hashed_;
  std::uint64_t thinnings_ = 0;

  counted_array<slot> array_;
  claim keys_;
  std::uint64_t stored_ = 0;
};

/// Whether the nimber search should prune, or find every option's value as the plain mex rule does.
///
/// A pruned search may list a part of value n as many as n + 1 times. That pays only where values
/// are small, and most of the options that it skips are never needed. So the search begins plainly,
/// prunes once it has seen that values are small, and goes back for a while if it finds that it
/// visits the skipped options anyway.
template <class State>
class pruning_choice {
 public:
  bool prunes() const noexcept { return prunes_; }

  void note_value(std::uint64_t value) noexcept {
    ++values_;
    large_values_ += value >= large_value ? 1 : 0;
  }

  /// The sample comes from the start of a stretch, so that it has time to be visited.
  void note_skipped(const State& part) {
    if (prunes_ && skipped_.size() < sample_size && finished_ % 4 == 0) skipped_.push_back(part);
  }

  /// For each state that the search is done with. True if pruning begins now. The search then
  /// starts again from the top, so pruning waits while a long way down would be lost.
  template <class WasVisited>
  bool review(std::uint64_t depth, WasVisited was_visited) {
    if (++finished_ < next_review_) return false;
    std::uint64_t visited = 0;
    for (const auto& each : skipped_) visited += was_visited(each) ? 1U : 0U;
    const bool pruned = prunes_;
    prunes_ =
        large_values_ <= values_ / 4 && (pruned ? visited < nearly_all : depth <= finished_ / 8);
    if (prunes_) {
      next_review_ = finished_ + finished_ / 8 + 2 * first_review;
    } else {
      if (pruned) plain_stretch_ = saturating_product(plain_stretch_, 3);
      next_review_ = saturating_product(finished_, plain_stretch_);
    }
    skipped_.clear();
    return prunes_ && !pruned;
  }

 private:
  static constexpr std::uint64_t large_value = 8;
  static constexpr std::uint64_t first_review = 512;
  static constexpr std::uint64_t sample_size = 64;
  static constexpr std::uint64_t nearly_all = 60;

  std::vector<State> skipped_;
  std::uint64_t values_ = 0;
  std::uint64_t large_values_ = 0;
  std::uint64_t finished_ = 0;
  std::uint64_t next_review_ = first_review;
  std::uint64_t plain_stretch_ = 2;  ///< It grows each time that pruning is given up.
  bool prunes_ = false;
};

}  // namespace takeaway::detail
