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

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/search/option_stack.hpp"

namespace takeaway::detail {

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
    if (prunes_ && skipped_.size() < sample_size && finished_ % 4 == 0) skipped_.push_back({part});
  }

  /// For each state that the search is done with. True if pruning begins now. The search then
  /// starts again from the top, so pruning waits while a long way down would be lost.
  template <class WasVisited>
  bool review(std::uint64_t depth, WasVisited was_visited) {
    if (++finished_ < next_review_) return false;
    std::uint64_t visited = 0;
    for (const auto& each : skipped_) visited += was_visited(each.at) ? 1U : 0U;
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

  std::vector<question_about<State>> skipped_;
  std::uint64_t values_ = 0;
  std::uint64_t large_values_ = 0;
  std::uint64_t finished_ = 0;
  std::uint64_t next_review_ = first_review;
  std::uint64_t plain_stretch_ = 2;  ///< It grows each time that pruning is given up.
  bool prunes_ = false;
};

/// Finds the Grundy value of a sum of states, or only whether it is a given one. Once the meter has
/// stopped, what it returns means nothing. Raises `cycle_error`.
template <state_rule Rule>
class nimber_search {
  using state = typename Rule::state;
  using option = typename option_stack<Rule>::option;
  using frame = nimber_frame<Rule>;
  using question = typename frame::question;

 public:
  nimber_search(Rule rule, bool last_loses) : rule_(std::move(rule)), misere_(last_loses) {}

  const Rule& rule() const noexcept { return rule_; }

  /// Whether misère play has met an option that is a sum. Its answers mean nothing from then on.
  bool has_met_sum() const noexcept { return has_met_sum_; }

  /// Some of the parts whose `known_value` was used since the last call.
  std::vector<state> take_stated_parts() noexcept { return table_.take_stated_parts(); }

  template <class Terms>
  std::uint64_t value_of(const Terms& at, budget& meter) {
    std::uint64_t total = set_aside_unsolved(at, meter);
    for (const auto& part : unsolved_) total ^= value_of_part(part.at, meter);
    return total;
  }

  /// In misère play the value must be 0, which is a loss.
  template <class Terms>
  bool has_value(const Terms& at, std::uint64_t value, budget& meter) {
    value ^= set_aside_unsolved(at, meter);
    if (unsolved_.empty()) return value == 0;
    const state* hardest = &unsolved_[0].at;
    for (std::size_t i = 1; i < unsolved_.size() && !meter.stopped(); ++i) {
      const state* easier = &unsolved_[i].at;
      const std::uint64_t greatest = difficulty_of(rule_, *hardest, meter);
      if (difficulty_of(rule_, *easier, meter) > greatest) std::swap(easier, hardest);
      value ^= value_of_part(*easier, meter);
    }
    const nimber_record record = recall(*hardest);
    if (record.is_exact()) return record.value() == value;
    return !record.rules_out(value) && ask(*hardest, value, meter) == value;
  }

 private:
  friend depth_first<frame>;

  static constexpr std::uint64_t state_price = 80;
  static constexpr std::uint64_t part_price = 30;
  static constexpr std::uint64_t option_price = 10;

  /// The value. It is empty if all that was found is that it is not the one asked about.
  using answer = std::optional<std::uint64_t>;

  nimber_record recall(const state& part) const {
    return table_.find(part, table_.place_of(rule_, part));
  }

  /// Puts the parts whose values are not known in `unsolved_`, and returns the nim-sum of the rest.
  template <class Terms>
  std::uint64_t set_aside_unsolved(const Terms& terms, budget& meter) {
    std::uint64_t solved = 0;
    empty_stack(unsolved_);
    const auto sort_out = [&](state part) {
      if (!meter.charge(part_price + bytes_behind(part) / 4)) return;
      if (const auto known = table_.stated_value(rule_, part, misere_)) {
        solved ^= *known;
      } else if (const nimber_record record = recall(part); record.is_exact()) {
        solved ^= record.value();
      } else {
        static_cast<void>(unsolved_.push_back({std::move(part)}, meter));
      }
    };
    for (const state& term : terms) for_each_reduced_part(rule_, state(term), sort_out);
    return solved;
  }

  std::uint64_t value_of_part(const state& part, budget& meter) {
    const nimber_record record = recall(part);
    return record.is_exact() ? record.value() : ask(part, any_value, meter).value_or(0);
  }

  answer ask(const state& part, std::uint64_t value, budget& meter) {
    table_.start_question();
    while (!meter.stopped() && !has_met_sum_) {
      if (auto found = engine_.solve({part, question_for(value)}, *this, meter)) return *found;
      if (meter.stopped_by() != resource::memory) continue;
      if (table_.is_empty() || table_.is_exhausted()) {
        engine_.drop(*this);
      } else {
        table_.clear();  // the stacks need its room
        meter.resume_after(resource::memory);
        open_.hold(meter);
        if (meter.stopped()) engine_.drop(*this);
      }
    }
    return std::nullopt;
  }

  /// What to ask a part in order to learn whether it has this value.
  std::uint64_t question_for(std::uint64_t value) const noexcept {
    const bool prunes = choice_.prunes() && value < nimber_record::payload_bits;
    return value == 0 || prunes ? value : any_value;
  }

  // The method that `depth_first` drives.

  /// The frames that are open when pruning begins ask for more than it needs.
  bool interrupts() const noexcept { return begins_to_prune_ || has_met_sum_; }

  void drop_frames() {
    open_.clear();
    begins_to_prune_ = false;
  }

  std::optional<question> advance(frame& top, budget& meter) {
    if (top.listed_in != open_.generation && !list(top, meter)) return std::nullopt;
    while (!top.is_refuted()) {
      const std::uint64_t sought = top.value_to_seek(choice_.prunes());
      if (sought == top.absent && sought != any_value) break;
      if (sought != top.sought) {
        top.sought = sought;
        top.untried = open_.options.size();
      }
      if (top.untried == top.from.options) {
        if (sought == any_value || sought == top.least_unreached()) break;
        top.absent = sought;
      } else if (auto next = try_option(top, meter); next || meter.stopped()) {
        return next;
      }
    }
    return std::nullopt;
  }

  void report(frame& top, const answer& found) {
    if (top.listed_in != open_.generation) return;
    if (found) {
      open_.parts[top.asked_part].is_solved = true;
      open_.options[top.untried - 1].solved ^= *found;
    } else {
      --top.untried;
    }
  }

  answer close(frame& top, budget& meter) {
    answer found;
    if (top.is_sum) {
      found = top.reached;
    } else if (!top.is_refuted()) {
      found = top.least_unreached() < 64 ? top.least_unreached() : open_.large_mex(top.from);
    }
    if (!table_.is_dense() && !misere_) review_pruning(top, found);
    open_.cut_back_to(top.from);
    remember(top, found, meter);
    return found;
  }

  /// Asks the next option whether it has the value sought, and moves on once that is known.
  std::optional<question> try_option(frame& top, budget& meter) {
    option& tried = open_.options[top.untried - 1];
    const auto [unsolved, last, record] = open_.look_up(tried, table_);
    const std::uint64_t needed = top.sought ^ tried.solved;
    const bool is_last = unsolved == 1 && top.sought != any_value;
    if (unsolved == 0) {
      top.reach(tried.solved, open_);
      open_.options.erase(open_.options.begin() + static_cast<std::ptrdiff_t>(--top.untried));
    } else if (is_last && record.rules_out(needed)) {
      --top.untried;
    } else {
      top.asked_part = unsolved > 1 && top.sought != any_value ? easier_part(tried, meter) : last;
      return question{open_.parts[top.asked_part].at, is_last ? question_for(needed) : any_value};
    }
    static_cast<void>(meter.charge(option_price));
    return std::nullopt;
  }

  /// The easier of the first two unsolved parts. So the hardest of all is left to the last.
  std::size_t easier_part(const option& sum, budget& meter) const {
    const std::size_t first = open_.unsolved_from(sum.first_part, sum);
    const std::size_t second = open_.unsolved_from(first + 1, sum);
    const std::uint64_t of_first = difficulty_of(rule_, open_.parts[first].at, meter);
    return of_first <= difficulty_of(rule_, open_.parts[second].at, meter) ? first : second;
  }

  /// Puts the frame's options on the stack. False if the search cannot go on.
  bool list(frame& top, budget& meter) {
    if (!std::exchange(top.is_begun, true)) {
      top.searched_before = searched_++;
      top.is_sum = falls_apart(rule_, top.asked.at);
    }
    open_.make_room(meter);
    top.from = open_.top();
    const std::uint64_t work_before = meter.work_done();
    option_reader<Rule> options(rule_, misere_, table_, open_, top);
    bool is_whole = true;
    if (top.is_sum) {
      static_cast<void>(meter.charge(options.take(state(top.asked.at))));
      options.end_option(1);
    } else {
      is_whole = read_options(rule_, top.asked.at, options, meter);
    }
    has_met_sum_ = misere_ && options.has_met_sum();
    if (!is_whole || has_met_sum_) {
      open_.cut_back_to(top.from);
      return false;
    }
    const bool is_finished = top.reached == 0 && open_.options.size() == top.from.options;
    if (misere_ && is_finished) top.reach(0, open_);
    options.look_up_waiting();
    open_.hold(meter);

    top.listed_in = open_.end_listing(top.from);
    top.sought = top.value_to_seek(choice_.prunes());
    top.untried = open_.options.size();
    if constexpr (has_difficulty<Rule>) {
      if (!top.is_refuted() && top.sought != any_value) open_.sort_by_difficulty(rule_, top.from);
    }
    // Look-ups that were priced as those of an array may have gone to the memo table.
    const bool is_underpaid = table_.has_array && !table_.is_dense();
    return meter.charge(state_price + (is_underpaid ? 2 * (meter.work_done() - work_before) : 0));
  }

  void review_pruning(const frame& top, const answer& found) {
    if (found) choice_.note_value(*found);
    if (const std::size_t skipped = top.untried - top.from.options; !found && skipped != 0) {
      const option& sampled =
          open_.options[top.from.options + static_cast<std::size_t>(searched_ / 4 % skipped)];
      choice_.note_skipped(open_.parts[open_.unsolved_from(sampled.first_part, sampled)].at);
    }
    const auto was_visited = [&](const state& part) { return recall(part).worth() != 0; };
    begins_to_prune_ = choice_.review(engine_.depth(), was_visited);
  }

  void remember(const frame& top, const answer& found, budget& meter) {
    if (found.value_or(0) > nimber_record::payload_mask) return;
    const state& at = top.asked.at;
    const std::uint64_t searched = searched_ - top.searched_before;
    const nimber_record record = found ? nimber_record::of_value(*found, searched)
                                       : recall(at).without(top.reached, searched);
    table_.store(rule_, at, record, meter);
  }

  Rule rule_;
  bool misere_;
  nimber_table<Rule> table_;
  depth_first<frame> engine_;
  option_stack<Rule> open_;
  counted_array<question_about<state>> unsolved_;
  pruning_choice<state> choice_;
  std::uint64_t searched_ = 0;
  bool begins_to_prune_ = false;
  bool has_met_sum_ = false;
};

}  // namespace takeaway::detail
