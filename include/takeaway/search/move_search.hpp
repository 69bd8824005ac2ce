// The one search on whole positions. It is for all that has no nim-sum: misère play, the rules on a
// whole position, and the checks of a user's facts.
//
// It lists a position's options, and a known loss among them wins at once. The others are tried
// from the smallest, and each is looked up again first. It knows nothing of a game but its
// `lister`, so one copy serves all the games whose positions have one type.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/base/play.hpp"
#include "takeaway/search/depth_first.hpp"

namespace takeaway::detail {

/// In place of an option's size. Such options are tried from the last, which is mostly the
/// smallest.
inline constexpr std::uint64_t unsized = 0;

/// One object serves one game under one convention. Once the meter has stopped, what it returns
/// means nothing, and the same question goes on from there. Raises `cycle_error`.
template <class State>
class move_search : plain_method {
 public:
  using value = std::uint32_t;

  /// Takes an option and its size, and returns whether it wants more.
  using visitor = function_ref<bool(State&&, std::uint64_t)>;
  using lister = function_ref<void(const State&, visitor)>;

  /// A position's value from those of all its options, which it may reorder. If outcomes are asked
  /// too, 0 must be the value of a loss.
  using valuation = function_ref<value(const State&, std::span<value>)>;

  bool is_lost(const State& root, lister list, bool last_loses, budget& meter) {
    return solve(root, {list, nullptr, last_loses}, meter) == 0;
  }

  /// It visits all that can follow.
  value value_of(const State& root, lister list, valuation evaluate, budget& meter) {
    return solve(root, {list, &evaluate, false}, meter);
  }

  /// The mex of the options' values, but in misère play 1 if there is none.
  value grundy(const State& root, lister list, bool last_loses, budget& meter) {
    const auto mex = [&](const State& /*at*/, std::span<value> options) {
      return last_loses && options.empty() ? 1 : mex_of(options);
    };
    return value_of(root, list, mex, meter);
  }

  /// In the order in which they were solved.
  const memo_table<State, value>& solved() const noexcept { return known_; }

 private:
  static constexpr value some_win = ~value{0};  ///< All that a search for the outcome learns.
  static constexpr std::uint64_t state_price = 200;
  static constexpr std::uint64_t child_price = std::is_trivially_destructible_v<State> ? 6 : 100;
  static constexpr std::uint64_t look_up_price = 50;

  /// Children are paid for in instalments, so that even a small budget gets through a listing.
  static constexpr std::uint64_t instalment = 1 << 16;

  using question = question_about<State>;

  struct task {
    lister list;
    const valuation* evaluate;  ///< Null in a search for the outcome.
    bool last_loses;
  };

  struct child {
    State at;
    std::uint64_t hash;
    std::uint64_t rank;  ///< Its size, and then its place in the listing.

    bool operator<(const child& other) const noexcept { return rank > other.rank; }
  };

  struct frame {
    question asked;
    std::size_t first_child = 0;  ///< Its unsolved children are those from here on, as a heap.
    std::size_t first_value = 0;  ///< The values of the others are those from here on.
    value found = 0;
    bool is_listed = false;
  };

  TAKEAWAY_NOINLINE value solve(const State& root, const task& given, budget& meter) {
    task_ = &given;
    if (const value* found = recall(root, hash_of(root))) return *found;
    if (meter.stopped()) return 0;
    const question asked{root};
    const bool seeks_outcome = given.evaluate == nullptr;
    if (std::exchange(seeks_outcome_, seeks_outcome) != seeks_outcome) engine_.drop(*this);
    if (!engine_.can_resume(asked)) has_older_answers_ = known_.size() != 0;
    for (;;) {
      const value found = engine_.solve(asked, *this, meter).value_or(0);
      if (meter.stopped_by() != resource::memory) return found;
      engine_.drop(*this);
      // It may be the answers to earlier questions that fill the memory.
      if (!std::exchange(has_older_answers_, false)) return found;
      known_ = {};
      filter_ = {};
      losses_ = 0;
      meter.resume_after(resource::memory);
    }
  }

  const value* recall(const State& at, std::uint64_t hash) const {
    const value* found = known_.find(at, hash);
    return found != nullptr && *found == some_win && task_->evaluate != nullptr ? nullptr : found;
  }

  /// Gives the frame a child's value, if that is known.
  TAKEAWAY_NOINLINE bool look_up(const child& option, frame& top, budget& meter) {
    const value* found = recall(option.at, option.hash);
    if (found == nullptr) return false;
    if (task_->evaluate != nullptr) return values_.push_back(*found, meter);
    if (*found == 0) top.found = some_win;
    return true;
  }

  /// A listing that a stop cuts short is made again.
  bool list_children(frame& top, budget& meter) {
    top.first_child = children_.size();
    top.first_value = values_.size();
    top.found = 0;
    const bool seeks_value = task_->evaluate != nullptr;
    std::uint64_t unpaid = state_price;
    std::uint32_t count = 0;
    task_->list(top.asked.at, [&](State&& option, std::uint64_t size) {
      const std::uint64_t behind = bytes_behind(option);
      unpaid += child_price + (sizeof option + behind) / price::bytes_copied_a_step +
                price::new_pages(behind);
      if (unpaid > instalment) static_cast<void>(meter.charge(std::exchange(unpaid, 0)));
      if (top.found != 0 || meter.stopped()) return false;
      const std::uint64_t hash = hash_of(option);
      ++count;
      child next{std::move(option), hash,
                 size == unsized ? ~count : std::min<std::uint64_t>(size, ~0U) << 32 | count};
      if ((seeks_value || may_be_lost(hash)) && look_up(next, top, meter)) return top.found == 0;
      return children_.push(std::move(next), meter);
    });
    if (count == 0 && task_->last_loses) top.found = some_win;
    top.is_listed = !meter.stopped();
    if (!top.is_listed || top.found != 0) cut_back_to(top);

    if (!seeks_value) {
      const std::span<child> all(children_.begin() + top.first_child, children_.end());
      for (const child& each : all) known_.prefetch_slot(each.hash);
      known_.prefetch_entries(all);
      unpaid += look_up_price * all.size();
      children_.keep_if(top.first_child, [&](child& each) { return !look_up(each, top, meter); });
    }
    std::make_heap(children_.begin() + top.first_child, children_.end());
    return meter.charge(unpaid);
  }

  void cut_back_to(const frame& top) {
    children_.cut_to(top.first_child);
    values_.cut_to(top.first_value);
  }

  // A Bloom filter of the lost positions. Few options are among them, and this says so from the
  // cache, where a large table would have to go to memory. What it misses costs only time.

  std::uint64_t& word_of(std::uint64_t hash) const noexcept {
    return filter_[static_cast<std::size_t>((hash >> 32) * filter_.size() >> 32)];
  }
  static std::uint64_t bits_of(std::uint64_t hash) noexcept {
    return std::uint64_t{1} << (hash >> 20 & 63) | std::uint64_t{1} << (hash >> 26 & 63);
  }
  bool may_be_lost(std::uint64_t hash) const noexcept {
    return !filter_.empty() && (word_of(hash) & bits_of(hash)) == bits_of(hash);
  }

  void add_loss(const State& at, budget& meter) {
    const auto add = [&](std::uint64_t hash) { word_of(hash) |= bits_of(hash); };
    ++losses_;
    if (losses_ > 6 * filter_.size() && meter.bytes_allowed() > 8 * losses_ + 1024 &&
        filter_.assign(losses_ / 3 + 8, meter)) {
      for (const auto& each : known_) {
        if (each.value == 0) add(hash_of(each.at));
      }
    }
    if (!filter_.empty()) add(hash_of(at));
  }

  // The method that `depth_first` drives. A child's answer comes back through the table.

  friend depth_first<frame>;
  using answer = value;

  static void report(frame& /*top*/, value /*of_child*/) noexcept {}

  std::optional<question> advance(frame& top, budget& meter) {
    if (!top.is_listed && !list_children(top, meter)) return std::nullopt;
    while (top.found != some_win && children_.size() > top.first_child) {
      child* const first = &children_[top.first_child];
      if (!look_up(*first, top, meter)) return question{first->at};
      std::pop_heap(first, children_.end());
      children_.cut_to(children_.size() - 1);
    }
    if (task_->evaluate != nullptr) {  // here, as a stop may cut it short
      top.found =
          (*task_->evaluate)(top.asked.at, {values_.data() + top.first_value, values_.end()});
    }
    return std::nullopt;
  }

  value close(frame& top, budget& meter) {
    cut_back_to(top);
    const bool is_kept = known_.store(top.asked.at, top.found, meter);
    if (is_kept && top.found == 0 && task_->evaluate == nullptr) add_loss(top.asked.at, meter);
    return top.found;
  }

  void drop_frames() {
    empty_stack(children_);
    empty_stack(values_);
  }

  const task* task_ = nullptr;
  depth_first<frame> engine_;
  memo_table<State, value> known_;
  state_stack<child> children_;
  counted_array<value> values_;
  counted_array<std::uint64_t> filter_;
  std::uint64_t losses_ = 0;
  bool seeks_outcome_ = false;
  bool has_older_answers_ = false;
};

TAKEAWAY_COMPILED_ONCE(std::uint32_t move_search<std::string>::solve(const std::string&,
                                                                     const task&, budget&));
TAKEAWAY_COMPILED_ONCE(std::uint32_t move_search<std::uint64_t>::solve(const std::uint64_t&,
                                                                       const task&, budget&));

/// Numbers at seven bits to a byte, so that most lists fit in a string's own storage. All the games
/// on lists of numbers search them in this form, and so share one `move_search<std::string>`.
template <class Number>
TAKEAWAY_NOINLINE std::string packed(const std::vector<Number>& numbers) {
  std::string bytes(numbers.size(), 0);
  char* next = bytes.data();
  Number all_bits = 0;
  for (const Number number : numbers) {
    all_bits |= number;
    *next++ = static_cast<char>(number);
  }
  if (all_bits < 128) return bytes;
  bytes.clear();
  for (Number rest : numbers) {
    for (; rest >= 128; rest /= 128) bytes += static_cast<char>(128 + rest % 128);
    bytes += static_cast<char>(rest);
  }
  return bytes;
}

template <class Number>
TAKEAWAY_NOINLINE std::vector<Number> unpacked(const std::string& bytes) {
  std::vector<Number> numbers(bytes.size());
  std::size_t count = 0;
  unsigned shift = 0;
  for (const char each : bytes) {
    const Number byte = static_cast<std::uint8_t>(each);
    numbers[count] |= byte % 128 << shift;
    shift = byte < 128 ? 0 : shift + 7;
    count += byte < 128 ? 1 : 0;
  }
  numbers.resize(count);
  return numbers;
}

}  // namespace takeaway::detail
