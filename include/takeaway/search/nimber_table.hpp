// What the nimber search knows about each part: in a memo table, or in an array for a dense index.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/search/memo_table.hpp"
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
  using place = typename table::tag_type;

  static constexpr std::uint64_t look_up_price = 12;

  std::uint64_t bytes() const noexcept { return known_.bytes(); }
  void clear() noexcept { known_.clear(); }
  void start_question() noexcept { forgotten_ = 0; }

  /// Where the part's record is. The processor starts to fetch it.
  TAKEAWAY_ALWAYS_INLINE place place_of(const Rule& /*rule*/, const state& part) const {
    const place tag = table::tag_of(part);
    known_.prefetch(tag);
    return tag;
  }

  nimber_record find(const state& part, place tag) const {
    const nimber_record* found = known_.find(part, tag);
    return found == nullptr ? nimber_record{} : *found;
  }

  /// False if `room` is so small that the search only finds the same things again and again.
  bool store(const state& part, place /*tag*/, nimber_record record, std::uint64_t room) {
    while (!known_.store(part, record, room)) {
      if (!known_.drop_beside(part, [](nimber_record each) { return each.worth(); })) break;
      ++forgotten_;
    }
    return known_.size() != 0 && forgotten_ / most_refills <= known_.size();
  }

 private:
  static constexpr std::uint64_t most_refills = 1000;

  table known_;
  std::uint64_t forgotten_ = 0;
};

template <state_rule Rule>
  requires has_dense_index<Rule>
class nimber_table<Rule> {
  using state = typename Rule::state;

 public:
  using place = std::uint64_t;

  static constexpr std::uint64_t look_up_price = 0;  // it costs less than making the state

  std::uint64_t bytes() const noexcept { return known_.capacity() * sizeof(nimber_record); }
  void clear() noexcept { *this = {}; }
  static void start_question() noexcept {}

  static place place_of(const Rule& rule, const state& part) {
    return static_cast<place>(rule.dense_index(part));
  }

  nimber_record find(const state& /*part*/, place index) const noexcept {
    return index < size_ ? known_[static_cast<std::size_t>(index)] : nimber_record{};
  }

  /// False if the array would not fit in `room`.
  bool store(const state& /*part*/, place index, nimber_record record, std::uint64_t room) {
    if (index >= size_) {
      const auto most = std::min<std::uint64_t>(room / sizeof record, known_.max_size());
      if (index >= most) return false;
      const auto size = static_cast<std::size_t>((std::min)(index + index / 2 + 1, most));
      known_.reserve(size);
      known_.resize(size);
      size_ = size;
    }
    known_[static_cast<std::size_t>(index)] = record;
    return true;
  }

 private:
  std::vector<nimber_record> known_;
  std::uint64_t size_ = 0;  ///< That of `known_`, which takes longer to read.
};

}  // namespace takeaway::detail
