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
#include "takeaway/text/parse_number.hpp"

namespace takeaway::detail {

/// After a fault it is 1, which is safe to go on with.
TAKEAWAY_LAZY
TAKEAWAY_NOINLINE std::uint64_t read_amount(std::string_view text, reading& in) {
  const auto amount = static_cast<std::uint64_t>(read_number<std::int64_t>(text, "the amount", in));
  if (amount == 0) in.fail("an amount must be at least 1, but it is 0");
  return in.failed() ? 1 : amount;
}

/// Reads one set, as the union of the three members below.
TAKEAWAY_LAZY
class set_reader {
  using endless_set = infinite_set<Lazy>;

 public:
  std::vector<amount_run> runs;
  std::optional<endless_set> endless;
  std::uint64_t all_from = unlimited;  ///< Every amount from this one on.

  /// `implied` counts the amounts that dots stand for, ranges apart, in all the sets of one text.
  TAKEAWAY_COLD set_reader(std::string_view text, std::uint64_t& implied, reading& in)
      : rest_(text), implied_(implied), in_(in) {
    while (!in.failed() && !next_word().empty()) read_item();
    if (!closers_.empty()) in.fail("a bracket is not closed");
    if (runs.empty() && !endless && all_from == unlimited) in.fail("it lists no amounts");
  }

  TAKEAWAY_COLD void add(const endless_set& more) {
    endless.emplace(endless ? endless->with(more) : more);
  }

 private:
  static constexpr std::uint64_t most_implied = 100'000;
  static constexpr std::size_t most_joined = 100;

  /// Dots may continue the first seven. The others are other names, have equal steps, or begin
  /// as a range does.
  static constexpr std::size_t patterned_sets = 7;
  static constexpr std::array<std::pair<std::string_view, endless_set (*)()>, 11> named_sets{{
      {"squares", endless_set::squares},
      {"cubes", endless_set::cubes},
      {"triangles", endless_set::triangles},
      {"primes", endless_set::primes},
      {"composites", endless_set::composites},
      {"fibonacci", endless_set::fibonacci},
      {"factorials", endless_set::factorials},
      {"prime-powers", endless_set::prime_powers},
      {"triangular", endless_set::triangles},
      {"odd", endless_set::odd},
      {"even", endless_set::even},
  }};

  /// A bracket, a row of dots, or what stands between those and the separators.
  TAKEAWAY_NOINLINE std::string_view next_word() const {
    std::string_view text = rest_;
    while (!text.empty() && (is_space(text[0]) || is_among(text[0], ",;:"))) text.remove_prefix(1);
    if (text.empty() || is_among(text[0], "{[()]}")) return text.substr(0, 1);
    if (text.starts_with("..")) return text.substr(0, text.find_first_not_of('.'));
    const std::size_t digits = leading_digits(text);  // most words are just those
    text = text.substr(0, text.find_first_of(" \t\n\v\f\r,;:{[()]}", digits));
    return text.substr(0, text.find(".."));
  }

  TAKEAWAY_NOINLINE std::string_view take_word() {
    const std::string_view word = next_word();
    rest_.remove_prefix(static_cast<std::size_t>(word.data() - rest_.data()) + word.size());
    return word;
  }

  /// The next word, unless a comma comes first.
  TAKEAWAY_COLD std::string_view joined_word() const {
    return trimmed(rest_).starts_with(',') ? "" : next_word();
  }

  std::uint64_t next_amount() { return read_amount(joined_word().empty() ? "" : take_word(), in_); }

  TAKEAWAY_COLD void add_run(std::uint64_t least, std::uint64_t most) {
    if (least > most) in_.fail("the range {}..{} is empty", {least, most});
    runs.push_back({least, most});
  }

  TAKEAWAY_COLD void add_named(const endless_set& more) {
    if (++joined_ > most_joined) in_.fail("it joins more than {} named sets", {most_joined});
    add(more);
  }

  /// Commas or words part the items. Spaces alone do so only between the numbers of a set with no
  /// commas, so that the 10 of "1,3,4 10" or "primes 10" is not taken for an amount.
  TAKEAWAY_COLD void read_item() {
    if (is_among(trimmed(rest_)[0], ",;")) has_commas_ = is_parted_ = true;
    const std::string_view word = take_word();
    const std::string name = is_digit(word[0]) ? "" : bare_name(word);
    const bool is_name = !name.empty() && name[0] >= 'a' && name[0] <= 'z';
    if (is_name && is_one_of(name, "of the perfect numbers")) return;
    if (is_name && is_one_of(name, "and or u")) return void(is_parted_ = true);
    const bool is_dots = word.starts_with("..");
    if (!std::exchange(is_parted_, false) && !is_among(word[0], "}])") && !is_dots) {
      if (listed_.empty() || !is_digit(word[0])) has_commas_ = true;
      after_space_ = word;
    }
    if (has_commas_ && !after_space_.empty())
      in_.fail("{:?} is left over; if it belongs to the set, put a comma before it",
               {after_space_});
    if (is_among(word[0], "{[()]}")) {
      read_bracket(word);
    } else if (is_dots) {
      read_dots();
    } else if (is_name) {
      read_name(word, name);
    } else if (!read_range(word)) {
      return;  // dots may continue it
    }
    listed_.clear();
  }

  /// Reads a range such as 2..5, 2-5 or 2 to 5. False for a single number.
  TAKEAWAY_COLD bool read_range(std::string_view word) {
    check_gap(std::exchange(number_before_, word), word, in_);
    const std::size_t digits = leading_digits(word);
    if (digits != 0 && word.substr(digits).starts_with('-')) {
      const std::uint64_t least = read_amount(word.substr(0, digits), in_);
      add_run(least, read_amount(word.substr(digits + 1), in_));
      return true;
    }
    listed_.push_back(read_amount(word, in_));
    const bool is_range = next_word() == (trimmed(rest_).starts_with("..") ? ".." : "to");
    if (is_range) take_word();
    add_run(listed_.back(), is_range ? next_amount() : listed_.back());
    return is_range;
  }

  TAKEAWAY_COLD void read_bracket(std::string_view bracket) {
    if (const std::size_t kind = std::string_view("{[(").find(bracket[0]); kind < 3) {
      closers_ += "}])"[kind];
      is_parted_ = true;
    } else if (closers_.ends_with(bracket[0])) {
      closers_.pop_back();
    } else {
      in_.fail("{:?} closes no bracket", {bracket});
    }
  }

  TAKEAWAY_COLD void read_name(std::string_view word, std::string_view name) {
    if (name == "prime" && bare_name(joined_word()) == "powers") {
      take_word();
      name = "primepowers";
    }
    std::vector<std::string_view> names{"powers:2", "multiples:3"};
    for (const auto& known : named_sets) {
      const std::string bare = bare_name(known.first);
      const std::string_view singular(bare.data(), bare.size() - (bare.ends_with('s') ? 1 : 0));
      if (is_one_of(name, phrase("{} {} {}s", {singular, bare, bare})))
        return add_named(known.second());
      names.push_back(known.first);
    }
    if (!is_one_of(name, "powers multiples"))
      return in_.fail("there is no set {:?}{}", {word, suggestion(name, names)});
    // The 2 of "powers:2", "powers(2)" or "powers of 2".
    if (next_word() == "(") read_bracket(take_word());
    is_parted_ = false;
    if (bare_name(next_word()) == "of") take_word();
    const std::uint64_t number = next_amount();
    if (name == "multiples") return add_named(endless_set::progression(number, number));
    if (number < 2) return in_.fail("powers need a base of 2 or more, not {}", {number});
    add_named(endless_set::powers(number));
  }

  /// The ways to go on that fit. The last of them continues the last `count` numbers that were
  /// listed: with the members of the `candidate` of the number `set`, or else by equal steps.
  struct patterns {
    std::size_t fitting = 0;
    std::size_t count = 0;
    std::optional<std::size_t> set = {};
  };

  /// Dots continue the numbers before them, up to the number after them if there is one. Just one
  /// pattern must fit.
  TAKEAWAY_COLD void read_dots() {
    if (listed_.empty()) return in_.fail("the dots need a number before them, as in {1,2,...,10}");
    const bool has_end = leading_digits(next_word()) != 0;
    const std::uint64_t last = has_end ? read_amount(take_word(), in_) : unlimited;
    const std::uint64_t step = listed_.size() == 1 ? 1 : listed_.back() - listed_.end()[-2];
    const bool rises = std::is_sorted(listed_.begin(), listed_.end()) && step != 0;
    const patterns found = rises && last >= listed_.back() ? patterns_to(last, step) : patterns{};
    if (found.fitting == 0) {
      in_.fail(
          "the numbers before the dots show no known pattern{}; list the amounts, or name a set",
          {has_end ? phrase(" that leads to {}", {last}) : ""});
    } else if (found.fitting > 1) {
      in_.fail(
          "the dots are ambiguous, as two patterns fit; list more numbers before them, or name a "
          "set, as in 1,primes or 2,odd");
    }
    if (in_.failed()) return;

    const std::uint64_t first = listed_[listed_.size() - found.count];
    for (std::size_t i = 0; i < found.count; ++i) runs.pop_back();
    if (!found.set && step == 1)
      return has_end ? add_run(first, last) : void(all_from = (std::min)(all_from, first));
    const endless_set set =
        found.set ? candidate(*found.set) : endless_set::progression(first, step);
    if (!has_end) return add_named(set);
    walk(set, last, [&](std::uint64_t member) {
      add_run(member, member);
      return ++implied_ <= most_implied;
    });
    if (implied_ > most_implied)
      in_.fail("the dots stand for more than {} amounts", {most_implied});
  }

  /// The patterned sets, and then the powers of the second number.
  TAKEAWAY_COLD endless_set candidate(std::size_t i) const {
    return i < patterned_sets ? named_sets[i].second() : endless_set::powers(listed_[1]);
  }

  /// Equal steps are plain if all the numbers have them, and there are three or the step is 1.
  /// Otherwise they vie with the named sets, which may follow a 1. Steps among the last numbers
  /// alone count only if no set begins with all of them.
  TAKEAWAY_COLD patterns patterns_to(std::uint64_t last, std::uint64_t step) const {
    const std::size_t size = listed_.size();
    std::size_t in_step = std::min<std::size_t>(size, 2);
    while (in_step < size && listed_[size - in_step] - listed_[size - in_step - 1] == step)
      ++in_step;
    bool has_steps = (last == unlimited || (last - listed_.back()) % step == 0) &&
                     (in_step == size || in_step > 2 || (step == 1 && last != unlimited));
    if (in_step == size && (!has_steps || size > 2 || step == 1))
      return {has_steps ? 1U : 0U, size};
    // Two numbers can only mean 2, 4, 6 or 3, 6, 9, and then not if they may have equal ratios.
    if (size == 2 && ((step > 2 && step != listed_[0]) || has_ratios(last))) return {2};
    if (size == 2 && listed_[0] != 1) return {1, size};

    patterns found{0, in_step};
    for (std::size_t i = 0; i < patterned_sets + (size > 2 && listed_[1] > 1 ? 1 : 0); ++i) {
      const endless_set set = candidate(i);
      if (last != unlimited && !set.contains(last)) continue;
      if (begins(set, size)) {
        has_steps = has_steps && size == 2;
        found = {found.fitting + 1, size, i};
      } else if (size > 3 && listed_[0] == 1 && begins(set, size - 1)) {
        found = {found.fitting + 1, listed_[1] == 1 ? size : size - 1, i};
      }
    }
    if (has_steps) ++found.fitting;
    return found;
  }

  /// Whether the second of two numbers is a multiple of the first, and that ratio leads to `last`
  /// by way of numbers that the dots would stand for.
  bool has_ratios(std::uint64_t last) const {
    const std::uint64_t ratio = listed_[1] / listed_[0];
    if (listed_[1] % listed_[0] != 0) return false;
    std::uint64_t member = saturating_product(saturating_product(listed_[1], ratio), ratio);
    while (member < last) member = saturating_product(member, ratio);
    return member == last;
  }

  /// Calls `visit` with the members of `set` up to `last`, while it returns true.
  TAKEAWAY_COLD static void walk(const endless_set& set, std::uint64_t last,
                                 function_ref<bool(std::uint64_t)> visit) {
    set.for_each_run(last, [&](amount_run run) {
      while (run.least <= run.most && visit(run.least)) ++run.least;
      return run.least > run.most;
    });
  }

  /// Whether the last `count` numbers that were listed are the first members of `set`.
  TAKEAWAY_COLD bool begins(const endless_set& set, std::size_t count) const {
    walk(set, listed_.back(), [&](std::uint64_t member) {
      if (member != listed_[listed_.size() - count]) return false;
      return --count != 0;
    });
    return count == 0;
  }

  std::string_view rest_;
  std::uint64_t& implied_;
  reading& in_;
  std::string_view number_before_;
  std::string_view after_space_;  // the last item that only a space parts from the one before
  bool has_commas_ = false;
  bool is_parted_ = true;              // whether another item may begin
  std::string closers_;                // of the brackets that are open
  std::vector<std::uint64_t> listed_;  // the numbers that dots would continue
  std::size_t joined_ = 0;
};

}  // namespace takeaway::detail
