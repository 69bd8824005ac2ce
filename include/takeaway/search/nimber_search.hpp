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

#include "takeaway/search/depth_first.hpp"
#include "takeaway/search/nimber_table.hpp"

namespace takeaway::detail {

/// In place of a value that is asked about: the question is for the value, whatever it is.
inline constexpr std::uint64_t any_value = unlimited;

/// Whether the part has this value, which is below 64.
template <class State>
struct nimber_question {
  State at;
  std::uint64_t value;

  bool operator==(const nimber_question& other) const {
    return value == other.value && at == other.at;
  }
};

template <class State>
struct hashed_part {
  State at;
  std::uint64_t hash;
};

/// A sum of parts. Those that are unsolved lie on a stack.
struct open_option {
  std::uint64_t solved = 0;  ///< The nim-sum of the others.
  std::size_t first = 0;
  std::size_t end = 0;
  std::uint64_t difficulty = 0;

  void solve_first(std::uint64_t value) noexcept {
    solved ^= value;
    ++first;
  }

  /// Whether it lies lower on the stack: it is harder, or the rule gave it later.
  bool operator<(const open_option& other) const noexcept {
    return difficulty != other.difficulty ? difficulty > other.difficulty : end > other.end;
  }
};

/// Where a frame's entries begin on each stack.
struct stack_mark {
  std::size_t parts = 0;
  std::size_t options = 0;
  std::size_t large_values = 0;
};

/// The question about an open part, and what its options have shown.
template <class State>
struct nimber_frame {
  nimber_question<State> asked;
  std::uint64_t reached = 0;         ///< The set of the values below 64 that its options have.
  std::uint64_t absent = any_value;  ///< A value that no option has.
  std::uint64_t sought = any_value;  ///< The value that the options are being asked about.
  std::uint64_t searched_before = 0;
  stack_mark from = {};
  std::size_t untried = 0;      ///< Its options below this place are yet to be asked.
  std::uint64_t listed_in = 0;  ///< Its entries are there if this is the search's generation.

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

/// Finds the Grundy value of a sum of states, or only whether it is a given one. Once the meter has
/// stopped, what it returns means nothing. Raises `cycle_error`.
template <state_rule Rule>
class nimber_search {
  using state = typename Rule::state;

 public:
  nimber_search(Rule rule, bool last_loses) : rule_(std::move(rule)), misere_(last_loses) {}

  const Rule& rule() const noexcept { return rule_; }

  /// Whether misère play has met an option that is a sum. Its answers mean nothing from then on.
  bool has_met_sum() const noexcept { return misere_ && has_met_sum_; }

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
  static constexpr bool reduces = has_parts<Rule> || has_canonical_form<Rule>;

  static constexpr std::size_t batch = 4;

  static constexpr std::uint64_t state_price = 80;
  static constexpr std::uint64_t option_price = 10;
  static constexpr std::uint64_t hashing_price = 12;
  static constexpr std::uint64_t reducing_price =
      (has_parts<Rule> ? 50 : 0) + (has_canonical_form<Rule> ? 50 : 0);

  using question = nimber_question<state>;
  using part = hashed_part<state>;
  using option = open_option;
  using frame = nimber_frame<state>;

  /// The value. It is empty if all that was found is that it is not the one asked about.
  using answer = std::optional<std::uint64_t>;

  /// Reducing an option takes so long that the processor would wait for each look-up in a large
  /// table alone. So there a batch of options is fetched first, and then looked up together.
  bool waits() const noexcept { return reduces && table_.is_large(); }

  /// Stacks an option of the top frame, unless it is solved already.
  TAKEAWAY_NOINLINE bool stack(std::span<state> terms, frame& top, budget& meter) {
    if (terms.size() != 1) has_met_sum_ = true;
    option sum{0, parts_.size(), parts_.size()};
    for (state& term : terms) add(std::move(term), sum, parts_, meter);
    if (!waits() && sum.first == sum.end) return reach(top, sum.solved, meter) && !top.is_refuted();
    if (!options_.push_back(sum, meter)) return false;
    if (!waits() || options_.size() < looked_up_ + batch) return true;
    looked_up_ = look_up(top, looked_up_, meter);
    return !top.is_refuted();
  }

  /// False if a stop cut the options short.
  bool stack_options(frame& top, budget& meter) {
    const auto visit = [&](std::span<state> terms) { return stack(terms, top, meter); };
    return for_each_option_of(rule_, top.asked.at, meter, visit, term_price());
  }

  /// A dense game spends its time here, so what changes with each option can stay in a register.
  TAKEAWAY_FLATTEN bool stack_options(frame& top, budget& meter)
    requires(has_dense_index<Rule> && !reduces)
  {
    std::uint64_t reached = 0;
    bool has_sum = false;
    const auto visit = [&, array = table_.array()](std::span<state> terms) {
      const std::uint64_t value = table_.nim_sum_in(array, rule_, terms);
      if (value >= 64) [[unlikely]]
        return stack(terms, top, meter);
      reached |= std::uint64_t{1} << value;
      has_sum = has_sum || terms.size() != 1;
      return true;
    };
    const bool is_whole = for_each_option_of(rule_, top.asked.at, meter, visit, term_price());
    top.reached |= reached;
    has_met_sum_ = has_met_sum_ || has_sum;
    return is_whole;
  }

  std::uint64_t term_price() const noexcept {
    return reducing_price + (table_.is_dense() ? 0 : hashing_price);
  }

  /// Adds a term to the sum whose parts are on top of the stack. It is unsolved after a stop.
  TAKEAWAY_ALWAYS_INLINE void add(state&& term, option& sum, state_stack<part>& parts,
                                  budget& meter) {
    for_each_reduced_part(rule_, std::move(term), [&](state&& each) {
      if (const auto known = known_value_of(rule_, each, misere_)) {
        sum.solved ^= *known;
        if (!is_trusted<Rule>) note_stated(each);
        return;
      }
      const std::uint64_t hash = table_.hash_for(each);
      const nimber_record record = waits() ? nimber_record{} : table_.find(rule_, each, hash);
      if (record.is_exact) {
        sum.solved ^= record.payload;
      } else {
        static_cast<void>(parts.push({std::move(each), hash}, meter));
        ++sum.end;
      }
    });
  }

  /// Solves what it can of the options from `kept` on. Returns where those that are left end.
  std::size_t look_up(frame& top, std::size_t kept, budget& meter) {
    if (meter.stopped() || kept == options_.size()) return kept;
    table_.prefetch(std::span(parts_.begin() + options_[kept].first, parts_.end()));
    for (option sum : std::span(options_.data() + kept, options_.end())) {
      for (std::size_t i = sum.first; i < sum.end; ++i) {
        const nimber_record record = recall(parts_[i]);
        if (!record.is_exact) continue;
        if (i != sum.first) std::swap(parts_[i], parts_[sum.first]);
        sum.solve_first(record.payload);
      }
      if (sum.first != sum.end || !reach(top, sum.solved, meter)) options_[kept++] = sum;
    }
    options_.cut_to(kept);
    parts_.cut_to(kept == top.from.options ? top.from.parts : options_.back().end);
    return kept;
  }

  TAKEAWAY_ALWAYS_INLINE nimber_record recall(const part& sought) const {
    return table_.find(rule_, sought.at, sought.hash);
  }

  void note_stated(const state& at) {
    constexpr std::uint64_t most_bytes = 1 << 16;
    if (stated_bytes_ >= most_bytes) return;
    stated_.push_back(at);
    stated_bytes_ += 64 + sizeof at + bytes_behind(at);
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
    option sum;
    for (const state& term : terms) {
      if (!meter.charge(30 + bytes_behind(term) / 4)) return std::nullopt;
      add(state(term), sum, roots_, meter);
    }
    while (!meter.stopped() && !has_met_sum()) {
      const std::optional<question> next = next_question(sum, roots_, value, meter);
      if (!next) return sum.first == sum.end ? answer(sum.solved) : std::nullopt;
      table_.start_question();
      if (const std::optional<answer> found = engine_.solve(*next, *this, meter)) {
        if (!*found) break;
        sum.solve_first(**found);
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
  std::optional<question> next_question(option& sum, state_stack<part>& parts, std::uint64_t sought,
                                        budget& meter) {
    while (sum.first != sum.end) {
      part& first = parts[sum.first];
      const bool is_last = sum.first + 1 == sum.end;
      nimber_record record = recall(first);
      if (!record.is_exact && !is_last && sought != any_value) {
        part& second = parts[sum.first + 1];
        if (recall(second).is_exact ||
            difficulty_of(rule_, second.at, meter) < difficulty_of(rule_, first.at, meter)) {
          std::swap(first, second);
          record = recall(first);
        }
      }
      if (record.is_exact) {
        sum.solve_first(record.payload);
        continue;
      }
      const std::uint64_t needed = is_last && sought != any_value ? sought ^ sum.solved : any_value;
      if (record.rules_out(needed)) break;
      const bool prunes = needed == 0 || (choice_.prunes() && needed < nimber_record::payload_bits);
      return question{first.at, prunes ? needed : any_value};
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
    top.from = {parts_.size(), options_.size(), large_values_.size()};
    looked_up_ = options_.size();
    bool is_whole = true;
    if (has_parts<Rule> && top.is_sum) {
      state whole = top.asked.at;
      stack({&whole, 1}, top, meter);
      is_whole = !meter.stopped();
    } else {
      is_whole = stack_options(top, meter);
    }
    if (!is_whole || has_met_sum()) {
      cut_back_to(top.from);
      return false;
    }
    if (waits()) look_up(top, looked_up_, meter);
    const std::size_t count = options_.size() - top.from.options;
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
    const std::span<option> own(options_.data() + top.from.options, options_.end());
    for (option& each : own) {
      for (std::size_t i = each.first; i < each.end; ++i) {
        each.difficulty += static_cast<std::uint64_t>(rule_.difficulty(parts_[i].at));
      }
    }
    std::sort(own.begin(), own.end());
  }

  /// In a deep search the options can fill the memory, or long listings the cache. They are then
  /// dropped, and each state must list its own again when the search comes back to it.
  void make_room(const budget& meter) {
    constexpr std::size_t long_listing = 256;
    constexpr std::size_t cached_options = 1 << 16;
    if (options_.size() <= 4 * longest_listing_) return;
    const bool fills_memory = 3 * (parts_.bytes() + options_.bytes()) > meter.bytes_allowed();
    const bool fills_cache = longest_listing_ >= long_listing && options_.size() > cached_options;
    if (!fills_memory && !fills_cache) return;
    cut_back_to({});
    if (fills_memory) drop_frames();
    longest_listing_ = 0;
    ++generation_;
  }

  void cut_back_to(const stack_mark& kept) {
    parts_.cut_to(kept.parts);
    options_.cut_to(kept.options);
    large_values_.cut_to(kept.large_values);
  }

  void review_pruning(const frame& top, const answer& found) {
    if (found) choice_.note_value(*found);
    if (const std::size_t skipped = top.untried - top.from.options; !found && skipped != 0) {
      const std::size_t sampled =
          top.from.options + static_cast<std::size_t>(searched_ / 4 % skipped);
      if (options_[sampled].first != options_[sampled].end) {
        choice_.note_skipped(parts_[options_[sampled].first].at);
      }
    }
    const auto was_visited = [&](const state& at) { return table_.find(rule_, at).worth != 0; };
    begins_to_prune_ = choice_.review(engine_.depth(), was_visited);
  }

  // The method that `depth_first` drives.

  friend depth_first<frame>;

  /// The frames that are open when pruning begins ask for more than it needs.
  bool interrupts() const noexcept { return begins_to_prune_ || has_met_sum(); }

  void drop_frames() {
    empty_stack(parts_);
    empty_stack(options_);
    empty_stack(large_values_);
    longest_listing_ = 0;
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
      if (top.untried == top.from.options) {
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
      const std::span<std::uint64_t> large(large_values_.data() + top.from.large_values,
                                           large_values_.end());
      found = top.least_unreached() < 64 ? top.least_unreached() : mex_of<std::uint64_t>(large, 64);
    }
    if (!table_.is_dense() && !misere_) review_pruning(top, found);
    cut_back_to(top.from);
    table_.store(rule_, top.asked.at, found, top.reached, searched_ + 1 - top.searched_before,
                 meter);
    return found;
  }

  Rule rule_;
  bool misere_;
  nimber_table<Rule> table_;
  pruning_choice<state> choice_;
  depth_first<frame> engine_;
  state_stack<part> roots_;  ///< The parts of the sum that is asked about.

  // The unsolved options of all the frames, with the latest on top.
  counted_array<option> options_;
  state_stack<part> parts_;
  counted_array<std::uint64_t> large_values_;  ///< Those of the solved ones, from 64 on.
  std::size_t looked_up_ = 0;                  ///< Where the batch begins.
  std::size_t longest_listing_ = 0;
  std::uint64_t generation_ = 1;

  std::vector<state> stated_;
  std::uint64_t stated_bytes_ = 0;
  std::uint64_t searched_ = 0;
  bool begins_to_prune_ = false;
  bool has_met_sum_ = false;
};

}  // namespace takeaway::detail
