// Compares the facts that a user's rule states with the moves that it lists.
//
// Each fact can be tested on one heap, from that heap's moves alone: a closed form must be the mex
// of its values for the options. So the facts are proved as far as the heaps are checked in order.
// That stops when an allowance is spent. Beyond it, a spread of sizes is checked, and then each
// heap that a question uses and each move that it returns.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/heaps/user_rule.hpp"

namespace takeaway::detail {

/// Each member raises `input_error` for a wrong fact. Their work is bounded, and is not charged to
/// a question, which could otherwise never get past it on a small budget.
class fact_check {
 public:
  virtual ~fact_check() = default;
  virtual owned<fact_check> copy() const = 0;

  /// Begins a question. One that only lists or makes moves does not depend on a closed form.
  virtual void on_heaps(std::span<const std::uint64_t> sizes, bool uses_values) = 0;

  /// Before the moves to a value are taken from the rule.
  virtual void on_moves_to(std::uint64_t heap, std::uint64_t target) = 0;

  /// For a move that is judged or, if it `is_answer`, returned.
  virtual void on_move(std::uint64_t heap, std::uint64_t amount, parts_view parts,
                       bool is_answer) = 0;
};

template <heap_rule Rule>
class rule_check final : public fact_check {
 public:
  /// Even a question about small heaps may take the facts about moves to hold for larger ones.
  explicit rule_check(Rule rule) : rule_(std::move(rule)) {
    if constexpr (states_code<Rule>) code_.emplace(rule_);
    if constexpr (states_bounds<Rule>) read_bounds();
    for (std::uint64_t heap = 1; heap <= last_small_heap; ++heap) check_heap(heap, false);
  }

  owned<fact_check> copy() const override { return owned<fact_check>::make<rule_check>(*this); }

  void on_heaps(std::span<const std::uint64_t> sizes, bool uses_values) override {
    uses_values_ = uses_values && states_closed_form<Rule>;
    if (sizes.empty() || !(uses_values_ || has_doubtful_moves<Rule>)) return;
    check_up_to(*std::max_element(sizes.begin(), sizes.end()));
    spent_ = 0;
    for (const std::uint64_t heap : sizes) check_used(heap);
  }

  void on_moves_to(std::uint64_t heap, std::uint64_t target) override {
    if (states_moves_to_value<Rule> && heap > last_small_heap && spent_ < allowance && list(heap)) {
      check_moves_to(heap, target);
    }
  }

  void on_move(std::uint64_t heap, std::uint64_t amount, parts_view parts,
               bool is_answer) override {
    if (!is_answer && !has_doubtful_moves<Rule>) return;
    const char* const against = is_answer ? fact_saying(false, heap, amount, parts) : nullptr;
    if (against != nullptr) reject(against, heap);
    if (spent_ < allowance && list(heap) && !is_listed(amount, parts)) {
      if (const char* wrong = fact_saying(true, heap, amount, parts)) reject(wrong, heap);
      if (is_answer) reject("for_each_move_to()", heap);
    }
    for (const std::uint64_t part : is_answer ? parts : parts_view()) check_used(part);
  }

 private:
  static constexpr std::uint64_t last_small_heap = 32;  // up to it, every claim of a fact is tried
  static constexpr std::uint64_t most_moves = 1 << 15;  // of a heap that is cheap to list
  static constexpr std::uint64_t allowance = 1 << 17;   // in moves
  // A rule may try every amount to find a few moves, and nothing can stop that. These two bound it.
  static constexpr std::uint64_t last_in_order = 1 << 14;
  static constexpr std::uint64_t last_listed = 1 << 24;

  /// How far the checks have come, without the closed form or with it.
  struct reach {
    std::uint64_t in_order = 0;  ///< All heaps below this are checked.
    std::uint64_t spent = 0;     ///< On those.
    std::uint64_t spread = 0;
    std::array<std::uint64_t, 256> recent{};  ///< Heaps that questions used, by their low bits.
  };

  using listed = std::pair<std::uint64_t, std::uint64_t>;  // a move's key, and the value left

  [[noreturn]] static void reject(const char* fact, std::uint64_t heap) {
    reject_fact(fact, joined({"heap ", decimal(heap)}));
  }

  /// Two moves with one key could only hide a fault, and that once in 2^64.
  static std::uint64_t key_of(std::uint64_t amount, parts_view parts) {
    std::uint64_t key = rng(amount)();
    for (const std::uint64_t part : parts) key += rng(~part)();
    return key;
  }

  void check_up_to(std::uint64_t largest) {
    reach& done = reach_[uses_values_ ? 1 : 0];
    for (spent_ = done.spent; done.in_order <= largest; done.spent = spent_, ++done.in_order) {
      if (spent_ >= allowance || done.in_order > last_in_order) break;
      check_heap(done.in_order, uses_values_);
    }
    // Each size is half as large again, and a little more, so that all remainders come up.
    done.spread = (std::max)(done.spread, done.in_order);
    for (; done.spread <= (std::min)(largest, last_listed); done.spread += done.spread / 2 + 1) {
      check_heap(done.spread, uses_values_);
    }
  }

  void check_used(std::uint64_t heap) {
    reach& done = reach_[uses_values_ ? 1 : 0];
    std::uint64_t& recent = done.recent[static_cast<std::uint8_t>(heap)];
    if (heap < done.in_order || heap == recent || spent_ >= allowance) return;
    check_heap(heap, uses_values_);
    spent_ += heap <= last_listed ? heap / 1024 : 0;
    recent = heap;
  }

  /// Reads the heap's moves into `moves_`, and checks that the facts allow each. False if that is
  /// not cheap.
  bool list(std::uint64_t heap) {
    if (heap >= first_costly_) return false;
    if (listing_of_ == std::pair(heap, uses_values_)) return true;
    listing_of_.reset();
    moves_.clear();
    const auto note = [&](std::uint64_t amount, parts_view parts) {
      if (const char* fact = fact_saying(false, heap, amount, parts)) reject(fact, heap);
      moves_.push_back({key_of(amount, parts), uses_values_ ? closed_form_of(rule_, parts) : 0});
      return moves_.size() <= most_moves;
    };
    const bool is_whole = heap == 0 || list_moves(rule_, heap, note);
    spent_ += 1 + moves_.size();
    if (!is_whole) first_costly_ = heap;
    if (!is_whole) return false;
    std::sort(moves_.begin(), moves_.end());
    listing_of_ = {heap, uses_values_};
    return true;
  }

  bool is_listed(std::uint64_t amount, parts_view parts) const {
    const listed first{key_of(amount, parts), 0};
    const auto found = std::lower_bound(moves_.begin(), moves_.end(), first);
    return found != moves_.end() && found->first == first.first;
  }

  void check_heap(std::uint64_t heap, bool uses_values) {
    if (!(uses_values || has_doubtful_moves<Rule>) || !list(heap)) return;
    check_stated_moves(heap);
    if (uses_values) check_value(heap);
  }

  /// The first fact whose word on the move is `is_legal`, or null.
  const char* fact_saying(bool is_legal, [[maybe_unused]] std::uint64_t heap, std::uint64_t amount,
                          parts_view parts) const {
    if constexpr (states_amounts<Rule>) {
      const bool says = amount != 0 && parts.size() < 2 && amounts_.contains(amount);
      if (says == is_legal) return "amounts()";
    }
    if (code_ && (code_->why_illegal(amount, parts) == nullptr) == is_legal) return "code()";
    if (bounds_ && !is_legal) check_within(*bounds_, amount, parts);
    if (shown_ && amount <= last_shown_ &&
        (shown_->why_illegal(amount, parts) == nullptr) == is_legal)
      return "bounds()";
    if constexpr (states_legality<Rule>) {
      if (std::optional<bool>(rule_.is_legal(heap, amount, parts)) == is_legal) return "is_legal()";
    }
    return nullptr;
  }

  /// `list` has found every listed move among those that the facts give. This is the converse.
  void check_stated_moves(std::uint64_t heap) {
    const auto check = [&](std::uint64_t amount, parts_view parts) {
      if (is_listed(amount, parts)) return true;
      if (const char* fact = fact_saying(true, heap, amount, parts)) reject(fact, heap);
      return true;
    };
    if constexpr (states_amounts<Rule>) {
      const std::uint64_t count = (std::min)(amounts_.count_up_to(heap), most_moves);
      for (std::uint64_t index = 0; index < count; ++index) {
        const std::uint64_t amount = amounts_.at(index);
        if (amounts_.contains(amount)) check(amount, as_parts(heap - amount));
      }
      spent_ += count / 4;
    }
    if (code_) for_each_code_move(code_->code(), heap, check);
    if (shown_) for_each_code_move(shown_->code(), heap, check);
    if (states_legality<Rule> && heap <= last_small_heap) {
      for_each_code_move(octal_code("4.[7]"), heap, check);  // all that leave up to two heaps
    }
  }

  void check_value(std::uint64_t heap) {
    std::vector<std::uint64_t> options;
    std::uint64_t largest = 0;
    for (const listed& move : moves_)
      largest = (std::max)(largest, options.emplace_back(move.second));
    const std::uint64_t value = closed_form(rule_, heap);
    const std::optional<period> cycle = stated_period(rule_);
    const bool repeats = cycle && heap >= cycle->start && heap - cycle->start >= cycle->length;
    if (value != mex_of(std::span(options)))
      reject(repeats ? "period() or grundy()" : "grundy()", heap);
    if (repeats && value != closed_form(rule_, heap - cycle->length) + cycle->saltus) {
      reject("period()", heap);
    }
    if (heap == 0 || heap > last_small_heap) return;
    for (std::uint64_t target = 0; target <= (std::min)(largest, most_moves); ++target) {
      check_moves_to(heap, target);
    }
  }

  void check_moves_to([[maybe_unused]] std::uint64_t heap, [[maybe_unused]] std::uint64_t target) {
    if constexpr (states_moves_to_value<Rule>) {
      std::vector<listed> stated;
      const auto note = [&](std::uint64_t amount, parts_view parts) {
        if (closed_form_of(rule_, parts) != target) return true;
        if (!is_listed(amount, parts)) reject("for_each_move_to()", heap);
        stated.emplace_back(key_of(amount, parts), target);
        return true;
      };
      const auto tell = [&](auto& take) { rule_.for_each_move_to(heap, target, take); };
      receive_moves<true>(heap, tell, note);
      std::sort(stated.begin(), stated.end());
      for (const listed& move : moves_) {
        if (move.second == target && !std::binary_search(stated.begin(), stated.end(), move))
          reject("for_each_move_to()", heap);
      }
    }
  }

  /// Bounds claim that the moves are those of some code, whose first digits the small heaps show.
  void read_bounds() {
    bounds_ = rule_.bounds();
    if (!bounds_) return;
    last_shown_ = (std::min)(bounds_->most_taken, 8 * last_small_heap);
    const settings usual;
    budget meter(usual);
    shown_.emplace(code_shown_by(rule_, *bounds_, last_shown_, meter));
    meter.raise_if_stopped();
  }

  static auto amounts_in([[maybe_unused]] const Rule& rule) {
    if constexpr (states_amounts<Rule>) {
      return rule.amounts();
    } else {
      return every_amount{};
    }
  }

  Rule rule_;
  decltype(amounts_in(rule_)) amounts_ = amounts_in(rule_);
  std::optional<code_moves> code_;
  std::optional<move_bounds> bounds_;
  std::optional<code_moves> shown_;
  std::uint64_t last_shown_ = 0;  // the last amount that `shown_` knows of

  std::array<reach, 2> reach_;
  std::uint64_t first_costly_ = last_listed + 1;
  std::uint64_t spent_ = 0;  // of the allowance in hand
  bool uses_values_ = false;
  std::vector<listed> moves_;
  std::optional<std::pair<std::uint64_t, bool>> listing_of_;  // the heap, and if it has values
};

/// The `Checks` of single_heaps.hpp, on heaps of any type. It does nothing for a rule that turns
/// out to have no fact to doubt.
class fact_checks {
 public:
  template <class Rule>
  explicit fact_checks(const Rule& rule) {
    if constexpr (holds_heap_rule<Rule>) {
      if (const auto& first = rule.single_rule().first_check_) check_ = first->copy();
    } else if constexpr (has_doubtful_facts<Rule>) {
      check_ = owned<fact_check>::make<rule_check<Rule>>(rule);
    }
  }

  bool any() const noexcept { return static_cast<bool>(check_); }

  /// For a table, which rests on all the heaps up to its last.
  void up_to(std::uint64_t last_heap) {
    if (any()) check_->on_heaps({&last_heap, 1}, true);
  }

  template <heap_type N>
  void on_heaps(std::span<const N> sizes, bool uses_values) {
    if (any()) check_->on_heaps(narrowed(sizes), uses_values);
  }

  template <heap_type N>
  void on_moves_to(const N& heap, const N& target) {
    if (any()) check_->on_moves_to(clamped(heap), clamped(target));
  }

  template <heap_type N>
  void on_move(const N& heap, const N& amount, std::span<const N> parts, bool is_answer) {
    if (any() && fits<std::uint64_t>(heap)) {
      check_->on_move(clamped(heap), clamped(amount), narrowed(parts), is_answer);
    }
  }

 private:
  template <heap_type N>
  static std::vector<std::uint64_t> narrowed(std::span<const N> sizes) {
    std::vector<std::uint64_t> narrow(sizes.size());
    for (std::size_t i = 0; i < sizes.size(); ++i) narrow[i] = clamped(sizes[i]);
    return narrow;
  }

  owned<fact_check> check_;
};

/// For an answer that rests on all the heaps up to `last_heap`, and is computed once.
template <class Rule>
void check_facts([[maybe_unused]] const Rule& rule, [[maybe_unused]] std::uint64_t last_heap) {
  if constexpr (holds_heap_rule<Rule> || has_doubtful_facts<Rule>)
    fact_checks(rule).up_to(last_heap);
}

}  // namespace takeaway::detail
