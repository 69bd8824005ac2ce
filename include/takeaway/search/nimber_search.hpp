// The pruned search for Grundy values, after Lemoine and Viennot, and Beling and Rogalski.
//
// It asks whether a part has the value n. It has not as soon as one option has, and the other
// options are then never looked at. If no option has, the part's value is at most n, and the same
// question to the options for 0, 1, 2, ... finds it. An option is a sum of parts: the values of all
// but the hardest are found, and they say which value the hardest is asked about.
//
// `pruning_choice` says when to prune. The question whether a value is 0 is always pruned.
//
// Misère play with no parts is the same search, in which a finished game has the value 1.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/search/nimber_table.hpp"

namespace takeaway::detail {

/// Finds the Grundy value of a sum of states, or only whether it is a given one. Once the meter has
/// stopped, what it returns means nothing. Raises `cycle_error`.
template <state_rule Rule>
class nimber_search {
  using state = typename Rule::state;

 public:
  nimber_search(Rule rule, bool last_loses) : rule_(std::move(rule)), misere_(last_loses) {}

  const Rule& rule() const noexcept { return rule_; }

  /// Whether misère play has met an option that is a sum. Its answers mean nothing from then on.
  bool has_met_sum() const noexcept { return has_met_sum_; }

  /// The first parts whose `known_value` was used since the last call, for them to be checked.
  std::vector<state> take_stated_parts() noexcept {
    stated_bytes_ = 0;
    return std::exchange(stated_, {});
  }

  template <class Terms>
  std::uint64_t value_of(const Terms& at, budget& meter) {
    return solve(at, any_value, meter).value_or(0);
  }

  /// In misère play the value must be 0, which is a loss.
  template <class Terms>
  bool has_value(const Terms& at, std::uint64_t value, budget& meter) {
    return solve(at, value, meter) == value;
  }

 private:
  /// In place of a value that is asked about: the question is for the value, whatever it is.
  static constexpr std::uint64_t any_value = unlimited;

  static constexpr std::uint64_t state_price = 80;
  static constexpr std::uint64_t option_price = 10;
  static constexpr std::uint64_t hashing_price = 12;
  static constexpr std::uint64_t reducing_price =
      (has_parts<Rule> ? 50 : 0) + (has_canonical_form<Rule> ? 50 : 0);

  /// Whether the part has this value, which is below 64.
  struct question {
    state at;
    std::uint64_t value;

    bool operator==(const question& other) const { return value == other.value && at == other.at; }
  };

  /// The value. It is empty if all that was found is that it is not the one asked about.
  using answer = std::optional<std::uint64_t>;

  using part_stack = state_stack<question_about<state>>;

  /// A sum of parts. Those that are unsolved lie on a stack.
  struct option {
    std::uint64_t solved = 0;  ///< The nim-sum of the others.
    std::size_t first = 0;
    std::size_t end = 0;
    std::uint64_t difficulty = 0;

    void solve_first(std::uint64_t value) noexcept {
      solved ^= value;
      ++first;
    }
  };

  /// The question about an open part, and what its options have shown.
  struct frame {
    question asked;
    std::uint64_t reached = 0;         ///< The set of the values below 64 that its options have.
    std::uint64_t absent = any_value;  ///< A value that no option has.
    std::uint64_t sought = any_value;  ///< The value that the options are being asked about.
    std::uint64_t searched_before = 0;
    std::size_t first_part = 0;  ///< Where its entries begin, on each of the three stacks.
    std::size_t first_option = 0;
    std::size_t first_large = 0;
    std::size_t untried = 0;      ///< Its options below this place are yet to be asked.
    std::uint64_t listed_in = 0;  ///< Its entries are there if this is still the `generation_`.

    /// It fell apart further. Its one option is then that sum, and `reached` is the sum's value.
    bool is_sum = false;

    std::uint64_t least_unreached() const noexcept {
      return static_cast<std::uint64_t>(std::countr_one(reached));
    }

    bool is_refuted() const noexcept {
      return asked.value != any_value && !is_sum && (reached >> asked.value & 1U) != 0;
    }

    /// The value asked about comes first, as one option that has it settles the question.
    std::uint64_t value_to_seek(bool prunes) const noexcept {
      if (is_sum) return any_value;
      if (asked.value != any_value && absent == any_value) return asked.value;
      const std::uint64_t least = least_unreached();
      return least == absent || (prunes && least < nimber_record::payload_bits) ? least : any_value;
    }
  };

  /// Adds each part that it is given to `sum`, and to `unsolved` unless its value is known.
  struct adder {
    nimber_search& search;
    part_stack& unsolved;
    budget& meter;
    option sum{0, unsolved.size(), unsolved.size()};

    TAKEAWAY_ALWAYS_INLINE void operator()(state&& part) {
      if (const auto known = known_value_of(search.rule_, part, search.misere_)) {
        sum.solved ^= *known;
        if (!is_trusted<Rule>) search.note_stated(part);
      } else if (const nimber_record record = search.recall(part); record.is_exact) {
        sum.solved ^= record.payload;
      } else {
        static_cast<void>(unsolved.push({std::move(part)}, meter));
        ++sum.end;
      }
    }
  };

  /// Stacks each option that it is given for the top frame, unless it is solved already.
  struct stacker {
    nimber_search& search;
    frame& top;
    budget& meter;
    mutable unsigned past_refutation = 0;

    TAKEAWAY_ALWAYS_INLINE bool operator()(std::span<state> terms) const {
      if (terms.size() != 1 && search.misere_) search.has_met_sum_ = true;
      adder add{search, search.parts_, meter};
      TAKEAWAY_UNROLL(3)
      for (state& term : terms) for_each_reduced_part(search.rule_, std::move(term), add);
      const bool has_room = add.sum.first == add.sum.end
                                ? search.reach(top, add.sum.solved, meter)
                                : search.options_.push_back(add.sum, meter);
      // The options after a refutation still rule out values, so a few more are read.
      return has_room && (!top.is_refuted() || ++past_refutation < 4);
    }
  };

  TAKEAWAY_ALWAYS_INLINE nimber_record recall(const state& part) const {
    return table_.find(rule_, part);
  }

  void note_stated(const state& part) {
    constexpr std::uint64_t most_bytes = 1 << 16;
    if (stated_bytes_ >= most_bytes) return;
    stated_.push_back(part);
    stated_bytes_ += 64 + sizeof part + bytes_behind(part);
  }

  /// Notes that an option has this value.
  TAKEAWAY_ALWAYS_INLINE bool reach(frame& top, std::uint64_t value, budget& meter) {
    const bool is_sum = has_parts<Rule> && top.is_sum;
    if (!is_sum && value >= 64) return large_values_.push_back(value, meter);
    top.reached = is_sum ? value : top.reached | std::uint64_t{1} << value;
    return true;
  }

  template <class Terms>
  answer solve(const Terms& terms, std::uint64_t value, budget& meter) {
    empty_stack(roots_);
    adder add{*this, roots_, meter};
    for (const state& term : terms) {
      if (!meter.charge(30 + bytes_behind(term) / 4)) return std::nullopt;
      for_each_reduced_part(rule_, state(term), add);
    }
    while (!meter.stopped() && !has_met_sum_) {
      const std::optional<question> next = next_question(add.sum, roots_, value, meter);
      if (!next) return add.sum.first == add.sum.end ? answer(add.sum.solved) : std::nullopt;
      table_.start_question();
      if (const std::optional<answer> found = engine_.solve(*next, *this, meter)) {
        if (!*found) break;
        add.sum.solve_first(**found);
      } else if (meter.stopped_by() == resource::memory && table_.is_exhausted()) {
        engine_.drop(*this);
      } else if (meter.stopped_by() == resource::memory) {
        table_ = {};  // the stacks need its room
        meter.resume_after(resource::memory);
      }
    }
    return std::nullopt;
  }

  /// What to ask the sum's first part, in order to learn whether the sum has the value `sought`.
  /// Empty if the sum is solved, or is known not to have it. The hardest part is left to the last,
  /// as only that one is spared finding its value.
  std::optional<question> next_question(option& sum, part_stack& parts, std::uint64_t sought,
                                        budget& meter) {
    while (sum.first != sum.end) {
      state& part = parts[sum.first].at;
      const bool is_last = sum.first + 1 == sum.end;
      nimber_record record = recall(part);
      if (!record.is_exact && !is_last && sought != any_value) {
        state& second = parts[sum.first + 1].at;
        if (recall(second).is_exact ||
            difficulty_of(rule_, second, meter) < difficulty_of(rule_, part, meter)) {
          std::swap(part, second);
          record = recall(part);
        }
      }
      if (record.is_exact) {
        sum.solve_first(record.payload);
        continue;
      }
      const std::uint64_t needed = is_last && sought != any_value ? sought ^ sum.solved : any_value;
      if (record.rules_out(needed)) break;
      const bool prunes = needed == 0 || (choice_.prunes() && needed < nimber_record::payload_bits);
      return question{part, prunes ? needed : any_value};
    }
    return std::nullopt;
  }

  /// Puts the frame's options on the stack. False if the search cannot go on.
  bool list(frame& top, budget& meter) {
    if (top.searched_before == 0) {
      top.searched_before = ++searched_;
      top.is_sum = falls_apart(rule_, top.asked.at);
    }
    make_room(meter);
    top.first_part = parts_.size();
    top.first_option = options_.size();
    top.first_large = large_values_.size();
    const stacker stack{*this, top, meter};
    const std::uint64_t term_price = reducing_price + (table_.is_dense() ? 0 : hashing_price);
    bool is_whole = true;
    if (has_parts<Rule> && top.is_sum) {
      state whole = top.asked.at;
      stack({&whole, 1});
      is_whole = !meter.stopped();
    } else {
      is_whole = for_each_option_of(rule_, top.asked.at, meter, stack, term_price);
    }
    if (!is_whole || has_met_sum_) {
      cut_back_to(top);
      return false;
    }
    const std::size_t count = options_.size() - top.first_option;
    if (misere_ && top.reached == 0 && count == 0) top.reached = 1;
    longest_listing_ = (std::max)(longest_listing_, count);
    top.listed_in = generation_;
    top.sought = top.value_to_seek(choice_.prunes());
    top.untried = options_.size();
    if constexpr (has_difficulty<Rule>) {
      if (!top.is_refuted() && top.sought != any_value) sort_by_difficulty(top);
    }
    return meter.charge(state_price);
  }

  /// Puts the easiest option on top, and of equals the one that the rule gave first.
  void sort_by_difficulty(const frame& top) {
    const std::span<option> own(options_.data() + top.first_option, options_.end());
    for (option& each : own) {
      for (std::size_t i = each.first; i < each.end; ++i) {
        each.difficulty += static_cast<std::uint64_t>(rule_.difficulty(parts_[i].at));
      }
    }
    std::sort(own.begin(), own.end(), [](const option& a, const option& b) {
      return a.difficulty != b.difficulty ? a.difficulty > b.difficulty : a.end > b.end;
    });
  }

  /// In a deep search the options can fill the memory, or long listings the cache. They are then
  /// dropped, and each state must list its own again when the search comes back to it.
  void make_room(const budget& meter) {
    constexpr std::size_t long_listing = 256;
    constexpr std::size_t cached_options = 1 << 16;
    if (options_.size() <= 4 * longest_listing_) return;
    const bool fills_memory = 3 * (parts_.bytes() + options_.bytes()) > meter.bytes_allowed();
    const bool fills_cache = longest_listing_ >= long_listing && options_.size() > cached_options;
    if (fills_memory || fills_cache) drop_frames();
  }

  void cut_back_to(const frame& top) {
    parts_.cut_to(top.first_part);
    options_.cut_to(top.first_option);
    large_values_.cut_to(top.first_large);
  }

  void review_pruning(const frame& top, const answer& found) {
    if (found) choice_.note_value(*found);
    if (const std::size_t skipped = top.untried - top.first_option; !found && skipped != 0) {
      const std::size_t sampled =
          top.first_option + static_cast<std::size_t>(searched_ / 4 % skipped);
      if (options_[sampled].first != options_[sampled].end) {
        choice_.note_skipped(parts_[options_[sampled].first].at);
      }
    }
    const auto was_visited = [&](const state& part) { return recall(part).worth != 0; };
    begins_to_prune_ = choice_.review(engine_.depth(), was_visited);
  }

  void remember(const frame& top, const answer& found, budget& meter) {
    if (found.value_or(0) > nimber_record::payload_mask) return;
    const nimber_record old = found ? nimber_record{} : recall(top.asked.at);
    const std::size_t work = bit_length(searched_ + 1 - top.searched_before);
    const std::uint64_t payload = found.value_or(old.payload | top.reached);
    const std::size_t worth = std::clamp<std::size_t>(work, old.worth, 31);
    const nimber_record record{static_cast<std::uint32_t>(payload) & nimber_record::payload_mask,
                               static_cast<std::uint32_t>(worth) & 31U, found.has_value()};
    table_.store(rule_, top.asked.at, record, meter);
  }

  // The method that `depth_first` drives.

  friend depth_first<frame>;

  /// The frames that are open when pruning begins ask for more than it needs.
  bool interrupts() const noexcept { return begins_to_prune_ || has_met_sum_; }

  void drop_frames() {
    empty_stack(parts_);
    empty_stack(options_);
    empty_stack(large_values_);
    longest_listing_ = 0;
    ++generation_;
    begins_to_prune_ = false;
  }

  std::optional<question> advance(frame& top, budget& meter) {
    if (top.listed_in != generation_ && !list(top, meter)) return std::nullopt;
    while (!top.is_refuted()) {
      const std::uint64_t sought = top.value_to_seek(choice_.prunes());
      if (sought == top.absent && sought != any_value) break;
      if (sought != top.sought) {
        top.sought = sought;
        top.untried = options_.size();
      }
      if (top.untried == top.first_option) {
        if (sought == any_value || sought == top.least_unreached()) break;
        top.absent = sought;
        continue;
      }
      option* const tried = &options_[top.untried - 1];
      if (auto next = next_question(*tried, parts_, sought, meter)) return next;
      if (tried->first == tried->end) {
        if (!reach(top, tried->solved, meter)) break;
        std::copy(tried + 1, options_.end(), tried);
        options_.pop_back();
      }
      --top.untried;
      if (!meter.charge(option_price)) break;
    }
    return std::nullopt;
  }

  void report(frame& top, const answer& found) {
    if (top.listed_in != generation_) return;
    if (found) {
      options_[top.untried - 1].solve_first(*found);
    } else {
      --top.untried;
    }
  }

  answer close(frame& top, budget& meter) {
    answer found;
    if (top.is_sum) {
      found = top.reached;
    } else if (!top.is_refuted()) {
      const std::span<std::uint64_t> large(large_values_.data() + top.first_large,
                                           large_values_.end());
      found = top.least_unreached() < 64 ? top.least_unreached() : mex_of<std::uint64_t>(large, 64);
    }
    if (!table_.is_dense() && !misere_) review_pruning(top, found);
    cut_back_to(top);
    remember(top, found, meter);
    return found;
  }

  Rule rule_;
  bool misere_;
  nimber_table<Rule> table_;
  pruning_choice<state> choice_;
  depth_first<frame> engine_;
  part_stack roots_;  ///< The parts of the sum that is asked about.

  // The unsolved options of all the frames, with the latest on top.
  counted_array<option> options_;
  part_stack parts_;
  counted_array<std::uint64_t> large_values_;  ///< Those of the solved ones, from 64 on.
  std::size_t longest_listing_ = 0;
  std::uint64_t generation_ = 1;

  std::vector<state> stated_;
  std::uint64_t stated_bytes_ = 0;
  std::uint64_t searched_ = 0;
  bool begins_to_prune_ = false;
  bool has_met_sum_ = false;
};

}  // namespace takeaway::detail
