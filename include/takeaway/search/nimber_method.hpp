// The pruned search for Grundy values, after Lemoine and Viennot, and Beling and Rogalski.
//
// It asks whether a part has the value n. It has not as soon as one option has, and the other
// options are then never looked at. If no option has, the part's value is at most n, and the same
// question to the options for 0, 1, 2, ... finds it. An option is a sum of parts: the values of all
// but the hardest are found, and they say which value the hardest is asked about.
//
// pruning_choice.hpp says when to prune. The question whether a value is 0 is always pruned.
//
// Misère play is the same search with no parts, in which a finished game has the value 1.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "takeaway/search/option_reader.hpp"
#include "takeaway/search/pruning_choice.hpp"

namespace takeaway::detail {

/// `depth_first` drives it.
template <state_rule Rule>
class nimber_method {
  using state = typename Rule::state;
  using stack = option_stack<Rule>;
  using option = typename stack::option;

 public:
  using frame = nimber_frame<Rule>;
  using question = typename frame::question;

  /// The value. It is empty if all that was found is that it is not the one asked about.
  using answer = std::optional<std::uint64_t>;

  nimber_method(Rule rule, bool last_loses) : rule_(std::move(rule)), misere_(last_loses) {}

  const Rule& rule() const noexcept { return rule_; }
  bool is_misere() const noexcept { return misere_; }
  std::uint64_t bytes() const noexcept { return table_.bytes() + open_bytes(); }

  /// Whether misère play has met an option that is a sum, which this method cannot solve.
  bool has_met_sum() const noexcept { return has_met_sum_; }

  nimber_record recall(const state& part) const {
    return table_.find(part, table_.place_of(rule_, part));
  }

  /// What to ask a part in order to learn whether it has this value.
  std::uint64_t question_for(std::uint64_t value) const noexcept {
    const bool prunes = choice_.prunes() && value < nimber_record::payload_bits;
    return value == 0 || prunes ? value : any_value;
  }

  void start_question() noexcept { table_.start_question(); }

  /// The frames that are open when pruning begins ask for more than it needs.
  bool interrupts() const noexcept { return begins_to_prune_ || has_met_sum_; }

  void drop_frames() {
    open_.clear();
    frame_bytes_ = 0;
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
    if (!has_dense_index<Rule> && !misere_) review_pruning(top, found);
    open_.cut_back_to(top.from);
    frame_bytes_ -= bytes_of(top);
    remember(top, found, meter);
    return found;
  }

 private:
  static constexpr std::uint64_t state_price = 80;
  static constexpr std::uint64_t option_price = 10;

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

  void begin(frame& top) {
    frame_bytes_ += bytes_of(top);
    top.searched_before = searched_++;
    top.is_sum = !misere_ && falls_apart(rule_, top.asked.at);
    top.is_begun = true;
  }

  /// Puts the frame's options on the stack. False if the search cannot go on.
  bool list(frame& top, budget& meter) {
    if (!top.is_begun) begin(top);
    open_.make_room(room_beside(frame_bytes_, meter) / 4);
    top.from = open_.top();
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
      if (meter.stopped_by() != resource::memory || table_.bytes() == 0) return false;
      table_.clear();  // the options need its room
      return meter.resume_after(resource::memory) && list(top, meter);
    }
    const bool is_finished = top.reached == 0 && open_.options.size() == top.from.options;
    if (misere_ && is_finished) top.reach(0, open_);
    options.look_up_waiting();

    top.listed_in = open_.end_listing(top.from);
    top.sought = top.value_to_seek(choice_.prunes());
    top.untried = open_.options.size();
    if constexpr (has_difficulty<Rule>) {
      if (!top.is_refuted() && top.sought != any_value) open_.sort_by_difficulty(rule_, top.from);
    }
    if (bytes() > meter.bytes_allowed()) table_.clear();
    return meter.charge(state_price) && meter.can_hold(bytes());
  }

  void review_pruning(const frame& top, const answer& found) {
    if (found) choice_.note_value(*found);
    if (const std::size_t skipped = top.untried - top.from.options; !found && skipped != 0) {
      const option& sampled =
          open_.options[top.from.options + static_cast<std::size_t>(searched_ / 4 % skipped)];
      choice_.note_skipped(open_.parts[open_.unsolved_from(sampled.first_part, sampled)].at);
    }
    const auto was_visited = [&](const state& part) { return recall(part).worth() != 0; };
    begins_to_prune_ = choice_.review(frame_bytes_ / bytes_of(top), was_visited);
  }

  void remember(const frame& top, const answer& found, budget& meter) {
    if (found.value_or(0) > nimber_record::payload_mask) return;
    const state& at = top.asked.at;
    const auto place = table_.place_of(rule_, at);
    const std::uint64_t searched = searched_ - top.searched_before;
    const nimber_record record = found ? nimber_record::of_value(*found, searched)
                                       : table_.find(at, place).without(top.reached, searched);
    const std::uint64_t room = room_beside(open_bytes(), meter) / 8 * 7;  // the stack may yet grow
    if (!table_.store(at, place, record, room)) meter.stop_for_memory();
  }

  /// The engine's stack may have twice the capacity that it uses.
  static std::uint64_t bytes_of(const frame& top) {
    return 2 * sizeof top + bytes_behind(top.asked.at);
  }

  std::uint64_t open_bytes() const noexcept { return open_.bytes() + frame_bytes_; }

  Rule rule_;
  bool misere_;
  nimber_table<Rule> table_;
  stack open_;
  pruning_choice<state> choice_;
  std::uint64_t searched_ = 0;
  std::uint64_t frame_bytes_ = 0;
  bool begins_to_prune_ = false;
  bool has_met_sum_ = false;
};

}  // namespace takeaway::detail
