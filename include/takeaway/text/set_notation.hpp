// Sets of amounts from text: "1,3,4", "{2..5, 9}", "{1, 3, ..., 11}", "{1, 4, 9, ...}", "1,primes".
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takeaway/heaps/infinite_subtraction.hpp"
#include "takeaway/heaps/take_range.hpp"
#include "takeaway/text/parse_heap.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
result<std::uint64_t> try_parse_amount(std::string_view text) {
  const result<std::uint64_t> amount = try_parse_number(text, "the amount");
  if (!amount) return amount.why();
  if (*amount == 0) return refusal{"an amount must be at least 1, but it is 0"};
  if (*amount > largest_amount) return refusal{why_misfit(*amount, "an amount", 63)};
  return *amount;
}

/// The union of some runs and some infinite sets.
TAKEAWAY_LAZY
struct written_set {
  std::vector<take_range> runs;
  std::optional<infinite_subtraction> endless;
  std::optional<std::uint64_t> all_from;  ///< Every amount from this one on.
};

TAKEAWAY_LAZY
class set_reader {
 public:
  /// Dots may stand for this many amounts in all the sets that one reader reads, ranges apart.
  static constexpr std::uint64_t most_implied = 100'000;
  static constexpr std::size_t most_joined = 100;

  result<written_set<Lazy>> read(std::string_view text) {
    rest_ = text;
    set_ = {};
    joined_ = 0;
    listed_.clear();
    while (fault_.empty() && !next_word().empty()) read_item(take_word());
    if (!closers_.empty()) fail("a bracket is not closed");
    if (set_.runs.empty() && !set_.endless && !set_.all_from) fail("it lists no amounts");
    if (!fault_.empty()) return refusal{fault_};
    return std::move(set_);
  }

 private:
  struct named_set {
    std::string_view name;
    infinite_subtraction (*make)();
  };

  static constexpr std::array<named_set, 10> named_sets{{
      {"squares", infinite_subtraction::squares},
      {"cubes", infinite_subtraction::cubes},
      {"triangles", infinite_subtraction::triangles},
      {"triangular", infinite_subtraction::triangles},
      {"primes", infinite_subtraction::primes},
      {"composites", infinite_subtraction::composites},
      {"fibonacci", infinite_subtraction::fibonacci},
      {"factorials", infinite_subtraction::factorials},
      {"odd", infinite_subtraction::odd},
      {"even", infinite_subtraction::even},
  }};
  static constexpr std::string_view openers = "{[(";
  static constexpr std::string_view closers = "}])";

  static bool is_bracket(char c) {
    return openers.find(c) != std::string_view::npos || closers.find(c) != std::string_view::npos;
  }
  static bool is_separator(char c) { return separates_numbers(c) || c == ':'; }
  static bool is_filler(std::string_view name) {
    const auto fillers = {"and", "or", "u", "of", "the", "perfect", "numbers"};
    return std::find(fillers.begin(), fillers.end(), name) != fillers.end();
  }

  void fail(std::string cause) {
    if (fault_.empty()) fault_ = std::move(cause);
  }

  /// A bracket, a row of dots, or what stands between those and the separators.
  std::string_view next_word() const {
    std::string_view text = rest_;
    while (!text.empty() && is_separator(text[0])) text.remove_prefix(1);
    if (text.empty() || is_bracket(text[0])) return text.substr(0, 1);
    if (text.starts_with("..")) return text.substr(0, text.find_first_not_of('.'));
    std::size_t end = 0;
    while (end < text.size() && !is_separator(text[end]) && !is_bracket(text[end]) &&
           !text.substr(end).starts_with("..")) {
      ++end;
    }
    return text.substr(0, end);
  }

  std::string_view take_word() {
    const std::string_view word = next_word();
    rest_.remove_prefix(static_cast<std::size_t>(word.data() - rest_.data()) + word.size());
    return word;
  }

  /// After a fault it is 1, which is safe to go on with.
  std::uint64_t amount(std::string_view text) {
    const result<std::uint64_t> read = try_parse_amount(text);
    if (!read) fail(read.why().message);
    return read ? *read : 1;
  }

  void add_run(std::uint64_t least, std::uint64_t most) {
    if (least <= most) return void(set_.runs.emplace_back(least, most));
    fail(joined({"the range ", decimal(least), "..", decimal(most), " is empty"}));
  }

  void read_item(std::string_view word) {
    if (is_bracket(word[0])) return read_bracket(word[0]);
    if (word.starts_with("..")) return read_dots();
    if (to_lower(word[0]) >= 'a' && to_lower(word[0]) <= 'z') return read_name(word);
    fail(why_ambiguous(std::exchange(number_before_, word), word));
    const std::size_t digits = leading_digits(word);
    const std::string_view after = trimmed(rest_);
    if (digits != 0 && word.substr(digits).starts_with('-')) {
      listed_.clear();
      const std::uint64_t least = amount(word.substr(0, digits));
      return add_run(least, amount(word.substr(digits + 1)));
    }
    const std::uint64_t number = amount(word);
    if ((after.starts_with("..") && !after.starts_with("...")) || next_word() == "to") {
      take_word();
      listed_.clear();
      return add_run(number, amount(trimmed(rest_).starts_with(',') ? "" : take_word()));
    }
    if (!listed_.empty() && listed_.back() == number) return;
    add_run(number, number);
    listed_.push_back(number);
  }

  void read_bracket(char bracket) {
    listed_.clear();
    if (const std::size_t kind = openers.find(bracket); kind != std::string_view::npos) {
      closers_ += closers[kind];
    } else if (closers_.ends_with(bracket)) {
      closers_.pop_back();
    } else {
      fail(in_quotes({&bracket, 1}) + " closes no bracket");
    }
  }

  void read_name(std::string_view word) {
    const std::string name = bare_name(word);
    if (is_filler(name)) return;
    listed_.clear();
    std::vector<std::string_view> names{"powers:2", "multiples:3"};
    for (const named_set& known : named_sets) {
      const bool is_meant =
          name == known.name || name + 's' == known.name || name == std::string(known.name) + 's';
      if (is_meant) return add_endless(known.make());
      names.push_back(known.name);
    }
    if (name == "powers") {
      const std::uint64_t base = parameter("the base");
      if (base < 2) return fail("powers need a base of 2 or more, not " + decimal(base));
      return add_endless(infinite_subtraction::powers(base));
    }
    if (name == "multiples") {
      const std::uint64_t step = parameter("the number with these multiples");
      if (step == 0) return fail("an amount must be at least 1, but it is 0");
      return add_endless(infinite_subtraction::progression(step, step));
    }
    fail("there is no set " + in_quotes(word) + suggestion(name, names));
  }

  void add_endless(const infinite_subtraction& more) {
    if (++joined_ > most_joined)
      return fail(joined({"it joins more than ", decimal(most_joined), " named sets"}));
    set_.endless = set_.endless ? set_.endless->with(more) : more;
  }

  /// The last `count` numbers that were listed are members of an infinite set.
  void drop_listed(std::size_t count) {
    set_.runs.erase(set_.runs.end() - static_cast<std::ptrdiff_t>(count), set_.runs.end());
  }

  /// The 2 of "powers:2", "powers(2)" or "powers of 2".
  std::uint64_t parameter(const char* what) {
    if (next_word() == "(") read_bracket(take_word()[0]);
    if (bare_name(next_word()) == "of") take_word();
    const std::string_view word = trimmed(rest_).starts_with(',') ? "" : take_word();
    const result<std::uint64_t> number = try_parse_number(word, what);
    if (!number) fail(number.why().message);
    if (number && *number > largest_amount) fail(why_misfit(*number, "an amount", 63));
    return fault_.empty() ? *number : 2;
  }

  /// Dots continue the numbers before them, up to the number after them if there is one.
  void read_dots() {
    if (listed_.empty()) return fail("the dots need a number before them, as in {1,2,...,10}");
    std::optional<std::uint64_t> last;
    if (leading_digits(next_word()) != 0) last = amount(take_word());
    const std::size_t count = listed_.size();
    const std::uint64_t step = count == 1 ? 1 : listed_[count - 1] - listed_[count - 2];
    std::size_t in_step = std::min<std::size_t>(count, 2);
    while (in_step < count && listed_[count - in_step] - listed_[count - in_step - 1] == step) {
      ++in_step;
    }
    const bool rises = std::is_sorted(listed_.begin(), listed_.end());
    if (count == 2 && rises && step > 2 && step != listed_[0]) {  // 1, 4, ... may go on with 7 or 9
      fail("two numbers before the dots are ambiguous; give a third");
    } else if (const auto named = rises && in_step < count ? begun_set() : std::nullopt) {
      continue_set(*named, last);
    } else if (rises && (in_step == count || in_step > 2 || (step == 1 && last))) {
      continue_steps(step, in_step, last);
    } else {
      fail("the numbers before the dots show no known pattern; list the amounts, or name a set");
    }
    listed_.clear();
  }

  /// Calls `visit` with the members of `set` up to `last`, while it returns true.
  template <class Visit>
  static void walk(const infinite_subtraction& set, std::uint64_t last, Visit visit) {
    set.for_each_run(last, [&](amount_run run) {
      while (run.least <= run.most && visit(run.least)) ++run.least;
      return run.least > run.most;
    });
  }

  /// The named set whose first members are the three or more that are listed.
  std::optional<infinite_subtraction> begun_set() const {
    std::vector<infinite_subtraction> sets{infinite_subtraction::powers(listed_[1])};
    for (const named_set& known : named_sets) sets.push_back(known.make());
    for (const infinite_subtraction& set : sets) {
      std::size_t matched = 0;
      walk(set, listed_.back(), [&](std::uint64_t member) {
        if (member != listed_[matched]) return false;
        return ++matched < listed_.size();
      });
      if (matched == listed_.size()) return set;
    }
    return std::nullopt;
  }

  bool add_implied(std::uint64_t member) {
    if (++implied_ > most_implied) {
      fail(joined({"the dots stand for more than ", decimal(most_implied), " amounts"}));
    }
    add_run(member, member);
    return fault_.empty();
  }

  void check_end(std::uint64_t reached, std::uint64_t last) {
    if (reached != last) fail("the numbers before the dots do not lead to " + decimal(last));
  }

  void continue_set(const infinite_subtraction& set, std::optional<std::uint64_t> last) {
    if (!last) {
      drop_listed(listed_.size());
      return add_endless(set);
    }
    walk(set, *last, [&](std::uint64_t member) { return add_implied(member); });
    check_end(set_.runs.back().most(), *last);
  }

  /// The last `count` numbers that were listed are `step` apart.
  void continue_steps(std::uint64_t step, std::size_t count, std::optional<std::uint64_t> last) {
    std::uint64_t member = listed_.back();
    if (!last && step == 1) {
      drop_listed(count);
      set_.all_from =
          (std::min)(set_.all_from.value_or(unlimited), listed_[listed_.size() - count]);
    } else if (!last) {
      drop_listed(count);
      add_endless(infinite_subtraction::progression(listed_[listed_.size() - count], step));
    } else if (step == 1) {
      add_run(member, *last);
    } else {
      while (member + step <= *last && add_implied(member + step)) member += step;
      check_end(member, *last);
    }
  }

  std::string_view rest_;
  std::string_view number_before_;
  std::string closers_;                // of the brackets that are open
  std::vector<std::uint64_t> listed_;  // the numbers that dots would continue
  std::uint64_t implied_ = 0;
  std::size_t joined_ = 0;
  written_set<Lazy> set_;
  std::string fault_;
};

}  // namespace takeaway::detail
