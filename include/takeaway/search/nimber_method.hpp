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

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "takeaway/search/option_stack.hpp"
#include "takeaway/search/pruning_choice.hpp"
#include "takeaway/search/read_options.hpp"

namespace takeaway::detail {

/// In place of a value that is asked about: the question is for the value, whatever it is.
inline constexpr std::uint64_t any_value = unlimited;

/// A method for `depth_first`.
template <state_rule Rule>
class nimber_method {
  using state = typename Rule::state;
  using stack = option_stack<Rule>;
  using option = typename stack::option;

 public:
  struct question {
    state at;
    std::uint64_t value;

    bool operator==(const question& other) const { return value == other.value && at == other.at; }
  };

  /// The value. It is empty if all that was found is that it is not the one asked about.
  using answer = std::optional<std::uint64_t>;

  struct frame {
    question asked;
    std::uint64_t reached = 0;         ///< The set of the values below 64 that its options have.
    std::uint64_t absent = any_value;  ///< A value that no option has.
    std::uint64_t sought = any_value;  ///< The value that the options are being asked about.
    std::uint64_t listing = 0;         ///< Its options are on the stack if this is `listing_`.
    std::uint64_t searched_before = 0;
    typename stack::mark from = {};
    std::size_t untried = 0;  ///< The options below this are yet to be asked.
    std::size_t asked_part = 0;
    bool is_sum =
        false;  ///< It fell apart further. Its one option is that sum, of value `reached`.
  };

  nimber_method(const Rule& rule, bool last_loses) : rule_(rule), misere_(last_loses) {}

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
    if (top.listing != listing_ && !list(top, meter)) return std::nullopt;
    while (!is_refuted(top)) {
      const std::uint64_t sought = value_to_seek(top);
      if (sought == top.absent && sought != any_value) break;
      if (sought != top.sought) {
        top.sought = sought;
        top.untried = open_.options.size();
      }
      if (top.untried == top.from.options) {
        if (sought == any_value || sought == least_unreached(top)) break;
        top.absent = sought;
      } else if (auto next = try_option(top, meter); next || meter.stopped()) {
        return next;
      }
    }
    return std::nullopt;
  }

  void report(frame& top, const answer& found) {
    if (top.listing != listing_) return;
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
    } else if (!is_refuted(top)) {
      found = least_unreached(top) < 64 ? least_unreached(top) : open_.large_mex(top.from);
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
  static constexpr std::uint64_t part_price = nimber_table<Rule>::look_up_price +
                                              (has_parts<Rule> ? 20 : 0) +
                                              (has_canonical_form<Rule> ? 20 : 0);

  /// Puts the options that a rule lists on the stack.
  struct reader {
    nimber_method& method;
    frame& top;
    std::size_t first_part = method.open_.parts.size();
    std::uint64_t solved = 0;
    std::uint64_t steps = 0;
    bool has_unsolved = false;

    TAKEAWAY_ALWAYS_INLINE std::uint64_t take(state&& term) {
      steps = 0;
      for_each_reduced_part(method.rule_, std::move(term), method.misere_, *this);
      return steps;
    }

    /// A look-up in a memo table waits until all the options are listed and their slots fetched.
    TAKEAWAY_ALWAYS_INLINE void operator()(state&& part) {
      steps += part_price + bytes_behind(part) / 4;
      if (const auto known = known_value_of(method.rule_, part, method.misere_)) {
        solved ^= *known;
        return;
      }
      const auto place = method.table_.place_of(method.rule_, part);
      if constexpr (has_dense_index<Rule>) {
        if (const nimber_record record = method.table_.find(part, place); record.is_exact()) {
          solved ^= record.value();
          return;
        }
      }
      method.open_.push_part(std::move(part), place);
      has_unsolved = true;
    }

    TAKEAWAY_ALWAYS_INLINE bool end_option(std::size_t terms) {
      if (terms != 1 && method.misere_) method.has_met_sum_ = true;
      if (std::exchange(has_unsolved, false)) {
        first_part = method.open_.push_option(std::exchange(solved, 0), first_part);
      } else {
        method.reach(top, std::exchange(solved, 0));
      }
      return true;
    }

    std::uint64_t bytes() const noexcept { return method.open_bytes(); }
  };

  TAKEAWAY_ALWAYS_INLINE void reach(frame& top, std::uint64_t value) {
    if (has_parts<Rule> && top.is_sum) {
      top.reached = value;
    } else if (value < 64) {
      top.reached |= std::uint64_t{1} << value;
    } else {
      open_.large_values.push_back(value);
    }
  }

  static std::uint64_t least_unreached(const frame& top) noexcept {
    return static_cast<std::uint64_t>(std::countr_one(top.reached));
  }

  static bool is_refuted(const frame& top) noexcept {
    return !top.is_sum && top.asked.value != any_value &&
           (top.reached >> top.asked.value & 1U) != 0;
  }

  /// The value asked about comes first, as one option that has it settles the question.
  std::uint64_t value_to_seek(const frame& top) const noexcept {
    if (top.is_sum) return any_value;
    if (top.asked.value != any_value && top.absent == any_value) return top.asked.value;
    const std::uint64_t least = least_unreached(top);
    return least == top.absent || (choice_.prunes() && least < nimber_record::payload_bits)
               ? least
               : any_value;
  }

  /// Asks the next option whether it has the value sought, and moves on once that is known.
  std::optional<question> try_option(frame& top, budget& meter) {
    option& tried = open_.options[top.untried - 1];
    const auto [unsolved, last, record] = open_.look_up(tried, table_);
    const std::uint64_t needed = top.sought ^ tried.solved;
    const bool is_last = unsolved == 1 && top.sought != any_value;
    if (unsolved == 0) {
      reach(top, tried.solved);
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

  bool list(frame& top, budget& meter) {
    if (top.listing == 0) {
      frame_bytes_ += bytes_of(top);
      top.searched_before = searched_++;
      top.is_sum = !misere_ && falls_apart(rule_, top.asked.at);
      top.listing = unlisted;
    }
    if (open_.make_room(meter.bytes_allowed() / 4)) ++listing_;
    top.from = open_.top();
    reader options{*this, top};
    if (top.is_sum) {
      static_cast<void>(meter.charge(options.take(state(top.asked.at))));
      options.end_option(1);
    } else if (!read_options(rule_, top.asked.at, options, meter) || has_met_sum_) {
      open_.cut_back_to(top.from);
      return false;
    }
    if (misere_ && top.reached == 0 && open_.options.size() == top.from.options) top.reached = 1;
    open_.end_listing(top.from);
    if constexpr (!has_dense_index<Rule>) look_up_all(top);
    if constexpr (has_difficulty<Rule>) {
      if (!is_refuted(top) && value_to_seek(top) != any_value) {
        open_.sort_by_difficulty(rule_, top.from);
      }
    }
    top.listing = listing_;
    top.sought = value_to_seek(top);
    top.untried = open_.options.size();
    if (bytes() > meter.bytes_allowed()) table_.clear();
    return meter.charge(state_price);
  }

  /// An option that is already solved may settle the question with no search.
  void look_up_all(frame& top) {
    std::size_t kept = top.from.options;
    for (std::size_t i = kept; i < open_.options.size(); ++i) {
      option& each = open_.options[i];
      if (open_.look_up(each, table_).count == 0) {
        reach(top, each.solved);
      } else {
        open_.options[kept++] = each;
      }
    }
    open_.options.resize(kept);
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
    const std::uint64_t room = room_beside(2 * open_bytes() + meter.bytes_allowed() / 8, meter);
    if (!table_.store(at, place, record, room)) stop_for_memory(meter);
  }

  /// The engine's stack may have twice the capacity that it uses.
  static std::uint64_t bytes_of(const frame& top) {
    return 2 * sizeof top + bytes_behind(top.asked.at);
  }

  std::uint64_t open_bytes() const noexcept { return open_.bytes() + frame_bytes_; }

  static constexpr std::uint64_t unlisted = 1;

  Rule rule_;
  bool misere_;
  nimber_table<Rule> table_;
  stack open_;
  pruning_choice<state> choice_;
  std::uint64_t listing_ = unlisted + 1;
  std::uint64_t searched_ = 0;
  std::uint64_t frame_bytes_ = 0;
  bool begins_to_prune_ = false;
  bool has_met_sum_ = false;
};

}  // namespace takeaway::detail
