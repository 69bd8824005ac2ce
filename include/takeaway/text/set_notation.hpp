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

TAKEAWAY_LAZY
result<std::uint64_t> try_parse_amount(std::string_view text) {
  const result<std::uint64_t> amount = try_parse_number(text, "the amount");
  if (!amount) return amount.why();
  if (*amount == 0) return refusal{"an amount must be at least 1, but it is 0"};
  if (*amount > largest_amount) return refusal{why_misfit(*amount, "an amount", 63)};
  return *amount;
}

/// Reads one set, as the union of the three members below.
TAKEAWAY_LAZY
class set_reader {
  using infinite_subtraction = infinite_set<Lazy>;

 public:
  std::vector<amount_run> runs;
  std::optional<infinite_subtraction> endless;
  std::optional<std::uint64_t> all_from;  ///< Every amount from this one on.
  std::string fault;                      ///< If it is not empty, the others mean nothing.

  /// `implied` counts the amounts that dots stand for, ranges apart, in all the sets of one text.
  set_reader(std::string_view text, std::uint64_t& implied) : rest_(text), implied_(implied) {
    while (fault.empty() && !next_word().empty()) read_item();
    if (!closers_.empty()) fail("a bracket is not closed");
    if (runs.empty() && !endless && !all_from) fail("it lists no amounts");
  }

 private:
  static constexpr std::uint64_t most_implied = 100'000;
  static constexpr std::size_t most_joined = 100;

  struct named_set {
    std::string_view name;
    infinite_subtraction (*make)();
  };

  /// Dots may continue the first seven. The others are other names, have equal steps, or begin
  /// as a range does.
  static constexpr std::size_t patterned_sets = 7;
  static constexpr std::array<named_set, 11> named_sets{{
      {"squares", infinite_subtraction::squares},
      {"cubes", infinite_subtraction::cubes},
      {"triangles", infinite_subtraction::triangles},
      {"primes", infinite_subtraction::primes},
      {"composites", infinite_subtraction::composites},
      {"fibonacci", infinite_subtraction::fibonacci},
      {"factorials", infinite_subtraction::factorials},
      {"prime-powers", infinite_subtraction::prime_powers},
      {"triangular", infinite_subtraction::triangles},
      {"odd", infinite_subtraction::odd},
      {"even", infinite_subtraction::even},
  }};

  /// One way to go on from the last `count` numbers that were listed: with the members of the
  /// `candidate` of this number, or else by equal steps.
  struct pattern {
    std::size_t count;
    std::optional<std::size_t> set = {};
  };

  TAKEAWAY_COLD void fail(std::string_view cause) {
    if (fault.empty()) fault = cause;
  }

  /// A bracket, a row of dots, or what stands between those and the separators.
  std::string_view next_word() const {
    std::string_view text = rest_;
    while (!text.empty() && (is_space(text[0]) || is_among(text[0], ",;:"))) text.remove_prefix(1);
    if (text.empty() || is_among(text[0], "{[()]}")) return text.substr(0, 1);
    if (text.starts_with("..")) return text.substr(0, text.find_first_not_of('.'));
    const std::size_t digits = leading_digits(text);  // most words are just those
    text = text.substr(0, text.find_first_of(" \t\n\v\f\r,;:{[()]}", digits));
    return text.substr(0, text.find(".."));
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

  /// The amount that must come next, with no comma before it.
  std::uint64_t next_amount() { return amount(trimmed(rest_).starts_with(',') ? "" : take_word()); }

  void add_run(std::uint64_t least, std::uint64_t most) {
    if (least <= most) return runs.push_back({least, most});
    fail(joined({"the range ", decimal(least), "..", decimal(most), " is empty"}));
  }

  /// Commas or words part the items. Spaces alone do so only between the numbers of a set with no
  /// commas, so that the 10 of "1,3,4 10" or "primes 10" is not taken for an amount.
  void read_item() {
    const std::string_view from_gap = rest_;
    const std::string_view word = take_word();
    const std::string name = is_digit(word[0]) ? "" : bare_name(word);
    if (is_among(trimmed(from_gap)[0], ",;")) has_commas_ = is_parted_ = true;
    if (name == "of" || name == "the" || name == "perfect" || name == "numbers") return;
    if (name == "and" || name == "or" || name == "u") return void(is_parted_ = true);
    const bool is_closer = is_among(word[0], "}])");
    if (!is_parted_ && !is_closer && !word.starts_with("..")) {
      if (listed_.empty() || !is_digit(word[0])) has_commas_ = true;
      after_space_ = word;
    }
    if (has_commas_ && !after_space_.empty()) {
      fail(joined({in_quotes(after_space_),
                   " is left over; if it belongs to the set, put a comma before it"}));
    }
    is_parted_ = false;
    if (is_closer || is_among(word[0], "{[(")) return read_bracket(word[0]);
    if (word.starts_with("..")) return read_dots();
    if (!name.empty() && name[0] >= 'a' && name[0] <= 'z') return read_name(word, name);
    fail(why_one_number(std::exchange(number_before_, word), word));
    read_number(word);
  }

  /// A number, or a range such as 2..5, 2-5 or 2 to 5.
  void read_number(std::string_view word) {
    const std::size_t digits = leading_digits(word);
    const bool has_dash = digits != 0 && word.substr(digits).starts_with('-');
    const std::uint64_t number = amount(has_dash ? word.substr(0, digits) : word);
    const bool has_dots = trimmed(rest_).starts_with("..") && next_word() == "..";
    if (!has_dash && !has_dots && next_word() != "to") {
      listed_.push_back(number);
      return add_run(number, number);
    }
    listed_.clear();
    if (!has_dash) take_word();
    add_run(number, has_dash ? amount(word.substr(digits + 1)) : next_amount());
  }

  void read_bracket(char bracket) {
    listed_.clear();
    if (const std::size_t kind = std::string_view("{[(").find(bracket); kind < 3) {
      closers_ += "}])"[kind];
      is_parted_ = true;
    } else if (closers_.ends_with(bracket)) {
      closers_.pop_back();
    } else {
      fail(joined({in_quotes({&bracket, 1}), " closes no bracket"}));
    }
  }

  void read_name(std::string_view word, std::string name) {
    listed_.clear();
    if (name == "prime" && !trimmed(rest_).starts_with(',') && bare_name(next_word()) == "powers")
      name += bare_name(take_word());
    std::vector<std::string_view> names{"powers:2", "multiples:3"};
    for (const named_set& known : named_sets) {
      const std::string bare = bare_name(known.name);
      if (name == bare || name + 's' == bare || name == bare + 's')
        return add_endless(known.make());
      names.push_back(known.name);
    }
    if (name != "powers" && name != "multiples") {
      return fail(joined({"there is no set ", in_quotes(word), suggestion(name, names)}));
    }
    // The 2 of "powers:2", "powers(2)" or "powers of 2".
    if (next_word() == "(") read_bracket(take_word()[0]);
    is_parted_ = false;
    if (bare_name(next_word()) == "of") take_word();
    const std::uint64_t number = next_amount();
    if (name == "multiples") return add_endless(infinite_subtraction::progression(number, number));
    if (number < 2) return fail(joined({"powers need a base of 2 or more, not ", decimal(number)}));
    add_endless(infinite_subtraction::powers(number));
  }

  void add_endless(const infinite_subtraction& more) {
    if (++joined_ > most_joined) {
      return fail(joined({"it joins more than ", decimal(most_joined), " named sets"}));
    }
    endless = endless ? endless->with(more) : more;
  }

  /// Dots continue the numbers before them, up to the number after them if there is one. Just one
  /// pattern must fit.
  void read_dots() {
    if (listed_.empty()) return fail("the dots need a number before them, as in {1,2,...,10}");
    const std::uint64_t last = leading_digits(next_word()) != 0 ? amount(take_word()) : unlimited;
    const std::vector<pattern> fitting = patterns(last);
    if (fitting.size() == 1) {
      continue_with(fitting[0], last);
    } else if (fitting.empty()) {
      fail("the numbers before the dots show no known pattern" +
           (last == unlimited ? "" : " that leads to " + decimal(last)) +
           "; list the amounts, or name a set");
    } else {
      fail(
          "the dots are ambiguous, as two patterns fit; list more numbers before them, or name a "
          "set, as in 1,primes or 2,odd");
    }
    listed_.clear();
  }

  std::uint64_t last_step() const {
    return listed_.size() == 1 ? 1 : listed_.back() - listed_[listed_.size() - 2];
  }

  /// The patterned sets, and then the powers of the second number.
  infinite_subtraction candidate(std::size_t i) const {
    return i < patterned_sets ? named_sets[i].make() : infinite_subtraction::powers(listed_[1]);
  }

  /// Equal steps are plain if all the numbers have them, and there are three or the step is 1.
  /// Otherwise they vie with the named sets, which may follow a 1. Steps among the last numbers
  /// alone count only if no set begins with all of them.
  std::vector<pattern> patterns(std::uint64_t last) const {
    const std::size_t size = listed_.size();
    const std::uint64_t step = last_step();
    if (!std::is_sorted(listed_.begin(), listed_.end()) || step == 0 || last < listed_.back())
      return {};
    std::size_t in_step = std::min<std::size_t>(size, 2);
    while (in_step < size && listed_[size - in_step] - listed_[size - in_step - 1] == step)
      ++in_step;
    const bool has_steps = (last == unlimited || (last - listed_.back()) % step == 0) &&
                           (in_step == size || in_step > 2 || (step == 1 && last != unlimited));
    if (in_step == size && !has_steps) return {};
    std::vector<pattern> fitting(has_steps ? 1 : 0, {in_step});
    if (in_step == size && (size > 2 || step == 1)) return fitting;
    // Two numbers can only mean 2, 4, 6 or 3, 6, 9, and then not if they may have equal ratios.
    if (size == 2 && ((step > 2 && step != listed_[0]) || has_ratios(last))) fitting.push_back({});
    if (size == 2 && listed_[0] != 1) return fitting;

    for (std::size_t i = 0; i < patterned_sets + (size > 2 && listed_[1] > 1 ? 1 : 0); ++i) {
      const infinite_subtraction set = candidate(i);
      if (last != unlimited && !set.contains(last)) continue;
      if (begins(set, size)) {
        if (has_steps && in_step < size && !fitting[0].set) fitting.erase(fitting.begin());
        fitting.push_back({size, i});
      } else if (size > 3 && listed_[0] == 1 && begins(set, size - 1)) {
        fitting.push_back({listed_[1] == 1 ? size : size - 1, i});
      }
    }
    return fitting;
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
  static void walk(const infinite_subtraction& set, std::uint64_t last,
                   function_ref<bool(std::uint64_t)> visit) {
    set.for_each_run(last, [&](amount_run run) {
      while (run.least <= run.most && visit(run.least)) ++run.least;
      return run.least > run.most;
    });
  }

  /// Whether the last `count` numbers that were listed are the first members of `set`.
  bool begins(const infinite_subtraction& set, std::size_t count) const {
    walk(set, listed_.back(), [&](std::uint64_t member) {
      if (member != listed_[listed_.size() - count]) return false;
      return --count != 0;
    });
    return count == 0;
  }

  void continue_with(const pattern& found, std::uint64_t last) {
    const std::uint64_t first = listed_[listed_.size() - found.count];
    const std::uint64_t step = last_step();
    runs.erase(runs.end() - static_cast<std::ptrdiff_t>(found.count), runs.end());
    if (!found.set && step == 1) {
      if (last != unlimited) return add_run(first, last);
      all_from = (std::min)(all_from.value_or(unlimited), first);
      return;
    }
    const infinite_subtraction set =
        found.set ? candidate(*found.set) : infinite_subtraction::progression(first, step);
    if (last == unlimited) return add_endless(set);
    walk(set, last, [&](std::uint64_t member) {
      runs.push_back({member, member});
      return ++implied_ <= most_implied;
    });
    if (implied_ > most_implied)
      fail(joined({"the dots stand for more than ", decimal(most_implied), " amounts"}));
  }

  std::string_view rest_;
  std::uint64_t& implied_;
  std::string_view number_before_;
  std::string_view after_space_;  // the last item that only a space parts from the one before
  bool has_commas_ = false;
  bool is_parted_ = true;              // whether another item may begin
  std::string closers_;                // of the brackets that are open
  std::vector<std::uint64_t> listed_;  // the numbers that dots would continue
  std::size_t joined_ = 0;
};

}  // namespace takeaway::detail
