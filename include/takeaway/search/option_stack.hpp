// The parts that the nimber search has open: a frame for each, one stack of all their unsolved
// options with the latest on top, and the reader that fills it.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/search/depth_first.hpp"
#include "takeaway/search/nimber_table.hpp"

namespace takeaway::detail {

template <state_rule Rule>
struct option_stack {
  using state = typename Rule::state;
  using place_type = typename nimber_table<Rule>::place;

  struct part {
    state at;
    place_type place;
    bool is_solved = false;

    part(state&& given, place_type found_at) : at(std::move(given)), place(found_at) {}
  };

  struct option {
    std::uint64_t solved = 0;  ///< The nim-sum of its parts whose values are known.
    std::size_t first_part = 0;
    std::size_t end_part = 0;
    std::uint64_t difficulty = 0;
  };

  struct unsolved_parts {
    std::size_t count = 0;
    std::size_t last = 0;
    nimber_record record = {};  ///< That of the last.
  };

  /// Where the entries of one state begin.
  struct mark {
    std::size_t parts = 0;
    std::size_t options = 0;
    std::size_t large_values = 0;
    std::uint64_t behind = 0;
  };

  // The search spends its time in filling these, so they are claimed by the listing, not the entry.
  std::vector<part> parts = {};
  std::vector<option> options = {};
  std::vector<std::uint64_t> large_values = {};  ///< Those of solved options, from 64 on.
  std::uint64_t behind = 0;                      ///< What the parts hold on the free store.
  claim held = {};
  std::size_t longest_listing = 0;
  std::uint32_t generation = 1;

  /// While a vector grows, it holds its elements twice.
  TAKEAWAY_NOINLINE void hold(budget& meter) {
    const auto bytes_of = [](const auto& stack) -> std::uint64_t {
      return (std::max)(stack.capacity(), 2 * stack.size()) * sizeof stack[0];
    };
    const std::uint64_t bytes =
        bytes_of(parts) + bytes_of(options) + bytes_of(large_values) + behind;
    if (bytes > held.bytes()) static_cast<void>(held.set_to(bytes, meter));
  }

  /// By value, so that the caller's own can stay in registers.
  void push_part(state at, place_type place) {
    behind += bytes_behind(at);
    parts.emplace_back(std::move(at), place);
  }

  /// Makes an option of the parts from `first_part` on. Returns where they end.
  std::size_t push_option(std::uint64_t solved, std::size_t first_part) {
    option& added = options.emplace_back();
    added.solved = solved;
    added.first_part = first_part;
    return added.end_part = parts.size();
  }

  mark top() const noexcept { return {parts.size(), options.size(), large_values.size(), behind}; }

  void cut_back_to(const mark& kept) {
    while (parts.size() > kept.parts) parts.pop_back();
    options.resize(kept.options);
    large_values.resize(kept.large_values);
    behind = kept.behind;
  }

  /// Drops the top state's later options, and the parts beyond those of the last one kept.
  void keep_options(std::size_t count, const mark& from) {
    options.resize(count);
    const std::size_t end_part = count == from.options ? from.parts : options.back().end_part;
    for (; parts.size() > end_part; parts.pop_back()) behind -= bytes_behind(parts.back().at);
  }

  /// Keeps its memory only if that is little.
  void clear() {
    cut_back_to({});
    longest_listing = 0;
    if (held.bytes() > (1 << 15)) *this = {.generation = generation};
  }

  /// Returns the generation in which the top state's options are listed.
  std::uint32_t end_listing(const mark& from) noexcept {
    longest_listing = (std::max)(longest_listing, options.size() - from.options);
    return generation;
  }

  /// In a deep search the options can fill the memory, or long listings the cache. They are then
  /// dropped, and each state must list its own again when the search comes back to it.
  void make_room(const budget& meter) {
    constexpr std::size_t long_listing = 256;
    constexpr std::size_t cached_options = 1 << 16;
    if (options.size() <= 4 * longest_listing) return;
    const bool fills_memory = 3 * held.bytes() > meter.bytes_allowed();
    const bool fills_cache = longest_listing >= long_listing && options.size() > cached_options;
    if (!fills_memory && !fills_cache) return;
    fills_memory ? clear() : cut_back_to({});
    longest_listing = 0;
    ++generation;
  }

  /// Solves those of an option's parts whose values the table has.
  TAKEAWAY_ALWAYS_INLINE unsolved_parts look_up(option& sum, const nimber_table<Rule>& table) {
    unsolved_parts unsolved;
    for (std::size_t i = sum.first_part; i < sum.end_part; ++i) {
      part& each = parts[i];
      if (each.is_solved) continue;
      const nimber_record record = table.find(each.at, each.place);
      if (record.is_exact()) {
        each.is_solved = true;
        sum.solved ^= record.value();
      } else {
        unsolved = {unsolved.count + 1, i, record};
      }
    }
    return unsolved;
  }

  /// The option's next unsolved part, or its last part if there is none.
  std::size_t unsolved_from(std::size_t first, const option& sum) const noexcept {
    while (first + 1 < sum.end_part && parts[first].is_solved) ++first;
    return first;
  }

  /// The least number from 64 on that is not among the top state's large values.
  std::uint64_t large_mex(const mark& from) {
    return mex_of<std::uint64_t>(std::span<std::uint64_t>(large_values).subspan(from.large_values),
                                 64);
  }

  /// Puts the top state's easiest option on top, and of equals the one that the rule gave first.
  void sort_by_difficulty(const Rule& rule, const mark& from) {
    const auto first = options.begin() + static_cast<std::ptrdiff_t>(from.options);
    for (auto each = first; each != options.end(); ++each) {
      each->difficulty = 0;
      for (std::size_t i = each->first_part; i < each->end_part; ++i) {
        if (parts[i].is_solved) continue;
        each->difficulty += static_cast<std::uint64_t>(rule.difficulty(parts[i].at));
      }
    }
    std::sort(first, options.end(), [](const option& a, const option& b) {
      return a.difficulty != b.difficulty ? a.difficulty > b.difficulty
                                          : a.first_part > b.first_part;
    });
  }
};

/// In place of a value that is asked about: the question is for the value, whatever it is.
inline constexpr std::uint64_t any_value = unlimited;

/// The question about an open part, and what its options have shown.
template <state_rule Rule>
struct nimber_frame {
  /// Whether the part has this value, which is below 64.
  struct question {
    typename Rule::state at;
    std::uint64_t value;

    bool operator==(const question& other) const { return value == other.value && at == other.at; }
  };

  question asked;
  std::uint64_t reached = 0;         ///< The set of the values below 64 that its options have.
  std::uint64_t absent = any_value;  ///< A value that no option has.
  std::uint64_t sought = any_value;  ///< The value that the options are being asked about.
  std::uint64_t searched_before = 0;
  typename option_stack<Rule>::mark from = {};
  std::size_t untried = 0;  ///< Its options below this place on the stack are yet to be asked.
  std::size_t asked_part = 0;

  /// Its options are on the stack if this is still the stack's `generation`.
  std::uint32_t listed_in = 0;
  bool is_begun = false;

  /// It fell apart further. Its one option is then that sum, and `reached` is the sum's value.
  bool is_sum = false;

  /// Notes that an option has this value.
  TAKEAWAY_ALWAYS_INLINE void reach(std::uint64_t value, option_stack<Rule>& open) {
    if (has_parts<Rule> && is_sum) {
      reached = value;
    } else if (value < 64) {
      reached |= std::uint64_t{1} << value;
    } else {
      open.large_values.emplace_back() = value;
    }
  }

  std::uint64_t least_unreached() const noexcept {
    return static_cast<std::uint64_t>(std::countr_one(reached));
  }

  bool is_refuted() const noexcept {
    return !is_sum && asked.value != any_value && (reached >> asked.value & 1U) != 0;
  }

  /// The value asked about comes first, as one option that has it settles the question.
  std::uint64_t value_to_seek(bool prunes) const noexcept {
    if (is_sum) return any_value;
    if (asked.value != any_value && absent == any_value) return asked.value;
    const std::uint64_t least = least_unreached();
    return least == absent || (prunes && least < nimber_record::payload_bits) ? least : any_value;
  }
};

/// A reader for `read_options`. It stacks the top frame's options, but for those already solved.
template <state_rule Rule>
class option_reader {
  using state = typename Rule::state;

 public:
  option_reader(const Rule& rule, bool last_loses, nimber_table<Rule>& table,
                option_stack<Rule>& open, nimber_frame<Rule>& top)
      : rule_(rule), table_(table), open_(open), top_(top), misere_(last_loses) {}

  bool has_met_sum() const noexcept { return has_met_sum_; }
  void hold(budget& meter) const { open_.hold(meter); }

  TAKEAWAY_ALWAYS_INLINE std::uint64_t take(state&& term) {
    steps_ = 0;
    for_each_reduced_part(rule_, std::move(term), *this);
    return steps_;
  }

  /// A look-up in a large memo table waits until more options are listed, while its slot is
  /// fetched.
  TAKEAWAY_ALWAYS_INLINE void operator()(state&& part) {
    steps_ += part_price + bytes_behind(part) / 4;
    if (const auto known = table_.stated_value(rule_, part, misere_)) {
      solved_ ^= *known;
      return;
    }
    const auto place = table_.place_of(rule_, part);
    if (looks_at_once()) {
      if (const nimber_record record = table_.find(part, place); record.is_exact()) {
        solved_ ^= record.value();
        return;
      }
    }
    open_.push_part(std::move(part), place);
    has_unsolved_ = true;
  }

  TAKEAWAY_ALWAYS_INLINE bool end_option(std::size_t terms) {
    if (terms != 1) has_met_sum_ = true;
    if (std::exchange(has_unsolved_, false)) {
      first_part_ = open_.push_option(std::exchange(solved_, 0), first_part_);
    } else {
      top_.reach(std::exchange(solved_, 0), open_);
    }
    if (has_array || !looks_early_ || ++waiting_ < batch) return true;
    look_up_waiting();
    return !top_.is_refuted();
  }

  /// An option that is already solved may settle the question with no search.
  void look_up_waiting() {
    waiting_ = 0;
    if (looks_at_once()) return;
    std::size_t kept = looked_up_;
    for (std::size_t i = kept; i < open_.options.size(); ++i) {
      auto& each = open_.options[i];
      if (open_.look_up(each, table_).count != 0) {
        open_.options[kept++] = each;
      } else {
        top_.reach(each.solved, open_);
      }
    }
    open_.keep_options(kept, top_.from);
    looked_up_ = kept;
    first_part_ = open_.parts.size();
  }

 private:
  static constexpr bool has_array = nimber_table<Rule>::has_array;
  static constexpr std::uint64_t part_price =  // a look-up in the array costs next to nothing
      (has_array ? 0 : 12) + (has_parts<Rule> ? 35 : 0) + (has_canonical_form<Rule> ? 30 : 0);
  static constexpr std::size_t batch = 4;

  bool looks_at_once() const noexcept { return has_array || is_table_cached_; }

  const Rule& rule_;
  nimber_table<Rule>& table_;
  option_stack<Rule>& open_;
  nimber_frame<Rule>& top_;
  bool misere_;
  bool is_table_cached_ = table_.fits_cache();

  /// Looking up each small batch may end the listing, and frees states that are still in the cache.
  bool looks_early_ = top_.asked.value != any_value || !std::is_trivially_destructible_v<state>;
  std::size_t looked_up_ = open_.options.size();
  std::size_t waiting_ = 0;
  bool has_met_sum_ = false;

  // The option that is being read.
  std::size_t first_part_ = open_.parts.size();
  std::uint64_t solved_ = 0;
  std::uint64_t steps_ = 0;
  bool has_unsolved_ = false;
};

}  // namespace takeaway::detail
