// Subtraction games with an infinite set that has a name, such as the squares.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/amount_set.hpp"
#include "takeaway/base/amounts.hpp"
#include "takeaway/base/function_ref.hpp"
#include "takeaway/base/heap.hpp"
#include "takeaway/heaps/heap_rule.hpp"
#include "takeaway/heaps/primes.hpp"

namespace takeaway {
namespace detail {

/// One such set, as an `amount_source`.
struct amount_family {
  enum class kind {
    progression,
    squares,
    cubes,
    triangles,
    primes,
    composites,
    fibonacci,
    factorials,
    powers
  };

  kind form;
  std::uint64_t step = 0;   ///< Of a progression, or the base of powers.
  std::uint64_t first = 0;  ///< Of a progression.

  friend auto operator<=>(const amount_family&, const amount_family&) = default;

  TAKEAWAY_LAZY
  std::string text() const {
    switch (form) {
      case kind::squares: return "squares";
      case kind::cubes: return "cubes";
      case kind::triangles: return "triangles";
      case kind::primes: return "primes";
      case kind::composites: return "composites";
      case kind::fibonacci: return "fibonacci";
      case kind::factorials: return "factorials";
      case kind::powers: return joined({"powers:", decimal(step)});
      case kind::progression: break;
    }
    if (step == 2 && first <= 2) return first == 1 ? "odd" : "even";
    if (step == first) return joined({"multiples:", decimal(step)});
    const std::string third = step <= 2 ? "" : decimal(first + 2 * step) + ',';
    return joined({"{", decimal(first), ",", decimal(first + step), ",", third, "...}"});
  }

  template <heap_type N>
  bool contains(const N& amount) const {
    if (amount == 0) return false;
    if (!is_tested()) return amount >= first && at(N(count_up_to(amount) - 1)) == amount;
    const auto number = checked_cast<std::uint64_t>(amount, "an amount to be proved prime");
    return number != 1 && is_prime(number) == (form == kind::primes);
  }

  template <heap_type N>
  N count_up_to(const N& heap) const {
    if (is_tested()) return heap;
    if (form == kind::progression) return heap < first ? N(0) : N(N(heap - first) / step + 1);
    if (form == kind::squares) return floor_sqrt(heap);
    if (form == kind::cubes) return floor_cube_root(heap);
    if (form == kind::triangles) {
      N count = heap < 2 ? N(0) : N(2 * floor_sqrt(N(heap / 2)) - 1);  // at most 3 short
      while (count < heap - triangle(count)) ++count;
      return count;
    }
    std::uint64_t count = heap == 0 ? 0 : 1;
    for (growing_member<N> member{*this}; heap != 0 && member.advance_within(heap);) ++count;
    return N(count);
  }

  template <heap_type N>
  N at(const N& index) const {
    if (is_tested()) return index + 1;
    if (form == kind::progression) return index * step + first;
    if (form == kind::squares) return (index + 1) * (index + 1);
    if (form == kind::cubes) return (index + 1) * (index + 1) * (index + 1);
    if (form == kind::triangles) return triangle(N(index + 1));
    growing_member<N> member{*this};
    while (member.index < index) member.advance();
    return member.value;
  }

  /// The steps that a call of the three above may take, on numbers of this size.
  template <heap_type N>
  std::uint64_t price_at(const N& size) const {
    constexpr std::uint64_t word_price = 4;
    constexpr std::uint64_t long_test_price = 500;  // a mean, as most numbers have a small factor
    constexpr std::uint64_t root_price = 8;         // for each pair of words
    const std::uint64_t words = words_in(size);
    const std::uint64_t bits = bit_length(size);
    if (is_tested()) return bits <= 32 ? 2 * bits : long_test_price;
    if (form == kind::progression) return word_price * words;
    if (form == kind::squares || form == kind::triangles) return root_price * words * words;
    if (form == kind::cubes) return root_price * words * words * bit_length(bits);
    return word_price * bits * words;
  }

  /// Calls `visit(amount_run)` with the members up to `last`, in order, while it returns true.
  TAKEAWAY_LAZY
  void for_each_run(std::uint64_t last, function_ref<bool(amount_run)> visit) const {
    if (is_tested()) {
      std::uint64_t next = 4;  // the composite after the last prime
      bool going = true;
      for_each_prime(last, [&](std::uint64_t prime) {
        if (form == kind::primes) return visit({prime, prime});
        if (prime > next) going = visit({std::exchange(next, prime + 1), prime - 1});
        return going;
      });
      if (form == kind::composites && going && next <= last) visit({next, last});
      return;
    }
    const std::uint64_t count = count_up_to(last);
    for (std::uint64_t index = 0; index < count; ++index) {
      const std::uint64_t member = at(index);
      if (!visit({member, member})) return;
    }
  }

 private:
  /// No formula gives the n-th member of these, so every amount is tried.
  bool is_tested() const noexcept { return form == kind::primes || form == kind::composites; }

  template <heap_type N>
  static N triangle(const N& side) {
    return has_bit(side, 0) ? N((side + 1) / 2 * side) : N(side / 2 * (side + 1));
  }

  /// Walks a set that grows exponentially, and so has few members below any heap.
  template <heap_type N>
  struct growing_member {
    const amount_family& set;
    std::uint64_t index = 0;
    N value = 1;
    N previous = 1;

    std::uint64_t factor() const { return set.form == kind::powers ? set.step : index + 2; }

    void advance() {
      if (set.form == kind::fibonacci) {
        previous += value;
        std::swap(previous, value);
      } else {
        value *= factor();
      }
      ++index;
    }

    bool advance_within(const N& heap) {
      const bool fits =
          set.form == kind::fibonacci ? previous <= heap - value : value <= heap / factor();
      if (fits) advance();
      return fits;
    }
  };
};

}  // namespace detail

/// Take a member of an infinite set from one heap. No theorem gives these games a period.
class infinite_subtraction : public moves_from_amounts<infinite_subtraction> {
  using family = detail::amount_family;

 public:
  using trusted_rule = infinite_subtraction;

  static infinite_subtraction squares() { return family{family::kind::squares}; }
  static infinite_subtraction cubes() { return family{family::kind::cubes}; }
  static infinite_subtraction triangles() { return family{family::kind::triangles}; }
  static infinite_subtraction primes() { return family{family::kind::primes}; }
  static infinite_subtraction composites() { return family{family::kind::composites}; }
  static infinite_subtraction fibonacci() { return family{family::kind::fibonacci}; }
  static infinite_subtraction factorials() { return family{family::kind::factorials}; }
  static infinite_subtraction odd() { return progression(1, 2); }
  static infinite_subtraction even() { return progression(2, 2); }

  /// 1, base, base^2, ...
  template <heap_type H>
  static infinite_subtraction powers(const H& base) {
    if (base < 2) {
      detail::raise(
          input_error("powers need a base of 2 or more, not " + detail::short_decimal(base)));
    }
    return family{family::kind::powers, detail::checked_amount(base)};
  }

  /// first, first + step, first + 2 step, ...
  template <heap_type A, heap_type B>
  static infinite_subtraction progression(const A& first, const B& step) {
    return family{family::kind::progression, detail::checked_amount(step),
                  detail::checked_amount(first)};
  }

  /// The game that allows these amounts too, as in `primes().with({1})`.
  TAKEAWAY_LAZY
  infinite_subtraction with(const amount_set& more) const {
    if (more.is_endless()) detail::raise(input_error("only a finite set can join a named one"));
    std::vector<amount_run> runs = listed_.runs();
    runs.insert(runs.end(), more.runs().begin(), more.runs().end());
    infinite_subtraction both = *this;
    both.listed_ = amount_set(runs);
    return both;
  }

  TAKEAWAY_LAZY
  infinite_subtraction with(const infinite_subtraction& more) const {
    infinite_subtraction both = with<Lazy>(more.listed_);
    for (const family& each : more.families_) {
      const auto place = std::lower_bound(both.families_.begin(), both.families_.end(), each);
      if (place == both.families_.end() || *place != each) both.families_.insert(place, each);
    }
    return both;
  }

  std::string name() const {
    std::string text = "sub:" + listed_.text();
    for (const family& each : families_)
      text.append(text.ends_with(':') ? "" : ",").append(each.text());
    return text;
  }

  /// The rule is its own `amount_source`, whose `at` may give candidates that `contains` then
  /// rejects. They are 1, 2, 3, ... up to the largest listed amount, and then the members of the
  /// family. With several families, every number is a candidate.
  const infinite_subtraction& amounts() const noexcept { return *this; }

  template <heap_type N>
  bool contains(const N& amount) const {
    const auto has_it = [&](const family& each) { return each.contains(amount); };
    return listed_.contains(amount) || std::any_of(families_.begin(), families_.end(), has_it);
  }

  template <heap_type N>
  N count_up_to(const N& heap) const {
    if (families_.size() > 1 || heap <= listed_.largest()) return heap;
    return families_[0].count_up_to(heap) + extra_candidates();
  }

  template <heap_type N>
  N at(const N& index) const {
    if (families_.size() > 1 || index < listed_.largest()) return index + 1;
    return families_[0].at(N(index - extra_candidates()));
  }

  template <heap_type N>
  std::uint64_t price_at(const N& size) const {
    std::uint64_t steps = 0;
    for (const family& each : families_) steps += each.price_at(size);
    return steps;
  }

  /// Calls `visit(amount_run)` with runs that cover the set up to `last`, while it returns true.
  /// They rise within each part of a joined set, and the parts may overlap.
  TAKEAWAY_LAZY
  void for_each_run(std::uint64_t last, detail::function_ref<bool(amount_run)> visit) const {
    bool going = true;
    const auto offer = [&](amount_run run) { return going = going && visit(run); };
    for (const amount_run& run : listed_.runs()) offer(run);
    for (const family& each : families_) each.for_each_run<Lazy>(last, offer);
  }

 private:
  infinite_subtraction(family only) : families_{only}, listed_(std::vector<amount_run>{}) {}

  /// How many candidates are not members of the one family.
  std::uint64_t extra_candidates() const {
    return listed_.runs().empty() ? 0
                                  : listed_.largest() - families_[0].count_up_to(listed_.largest());
  }

  std::vector<family> families_;  // sorted, and each once
  amount_set listed_;
};

}  // namespace takeaway
