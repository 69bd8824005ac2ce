// Subtraction games with an infinite set, such as the squares.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/amount_set.hpp"
#include "takeaway/base/amounts.hpp"
#include "takeaway/base/budget.hpp"
#include "takeaway/base/handles.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/heaps/heap_rule.hpp"
#include "takeaway/heaps/primes.hpp"
#include "takeaway/platform/builtins.hpp"

namespace takeaway {
namespace detail {

using class_visitor = function_ref<bool(const amount_class&)>;

/// One such set, as an `amount_source`.
TAKEAWAY_LAZY
struct amount_family {
  enum class kind {
    progression,
    squares,
    cubes,
    triangles,
    primes,
    prime_powers,
    composites,
    fibonacci,
    factorials,
    powers,
    own
  };

  kind form;
  std::uint64_t step = 0;   ///< Of a progression, the base of powers, or a user's modulus.
  std::uint64_t first = 0;  ///< Of a progression.
  std::function<bool(std::uint64_t)> own = {};  ///< The test of a user's set.
  std::vector<std::uint64_t> residues = {};     ///< Those that its members may have, sorted.

  /// Users' sets cannot be told apart by this.
  friend bool operator<(const amount_family& a, const amount_family& b) {
    if (a.form != b.form) return a.form < b.form;
    return a.step != b.step ? a.step < b.step : a.first < b.first;
  }

  /// A user's set has none.
  std::string text() const {
    constexpr std::array names{"squares",      "cubes",      "triangles", "primes",
                               "prime-powers", "composites", "fibonacci", "factorials"};
    if (form == kind::powers) return joined({"powers:", decimal(step)});
    if (form != kind::progression) return names[static_cast<std::size_t>(form) - 1];
    if (step == 2 && first <= 2) return first == 1 ? "odd" : "even";
    if (step == first) return joined({"multiples:", decimal(step)});
    const std::string third = step <= 2 ? "" : decimal(first + 2 * step) + ',';
    return joined({"{", decimal(first), ",", decimal(first + step), ",", third, "...}"});
  }

  template <heap_type N>
  bool contains(const N& amount) const {
    if (amount == 0) return false;
    if (!is_tested()) return amount >= first && at(N(count_up_to(amount) - 1)) == amount;
    if (own) return own(checked_cast<std::uint64_t>(amount, "an amount"));
    // Past 64 bits, only a small factor decides.
    for (std::uint64_t factor = 2; factor < 100 && !fits<std::uint64_t>(amount); ++factor) {
      if (remainder(amount, factor) != 0) continue;
      N rest = amount;
      while (form == kind::prime_powers && remainder(rest, factor) == 0) rest /= factor;
      return form == kind::composites || rest == 1;
    }
    const auto number = checked_cast<std::uint64_t>(amount, "an amount to be proved prime");
    if (form == kind::prime_powers) return is_prime_power(number);
    return number != 1 && is_prime(number) == (form == kind::primes);
  }

  template <heap_type N>
  N count_up_to(const N& heap) const {
    if (is_tested()) return heap;
    if (form == kind::progression) return heap < first ? N(0) : N(N(heap - first) / step + 1);
    if (form == kind::squares) return floor_root(heap);
    if (form == kind::cubes) return floor_root<3>(heap);
    if (form == kind::triangles) {
      N count = heap < 2 ? N(0) : N(2 * floor_root(N(heap / 2)) - 1);  // at most 3 short
      while (count < heap - triangle(count)) ++count;
      return count;
    }
    return heap == 0 ? heap : N(last_grown(unlimited, &heap).first);
  }

  template <heap_type N>
  N at(const N& index) const {
    if (is_tested()) return index + 1;
    if (form == kind::progression) return index * step + first;
    if (form == kind::squares) return (index + 1) * (index + 1);
    if (form == kind::cubes) return (index + 1) * (index + 1) * (index + 1);
    if (form == kind::triangles) return triangle(N(index + 1));
    return last_grown<N>(clamped(index) + 1, nullptr).second;
  }

  /// The steps that a call of the three above may take, on numbers of this size.
  template <heap_type N>
  std::uint64_t price_at(const N& size) const {
    constexpr std::uint64_t word_price = 4;
    constexpr std::uint64_t long_test_price = 500;  // a mean, as most numbers have a small factor
    constexpr std::uint64_t root_price = 8;         // for each pair of words
    const std::uint64_t words = words_in(size);
    const std::uint64_t bits = bit_length(size);
    if (form == kind::prime_powers) return root_price * bits * bits;
    if (is_tested()) return bits <= 32 ? 2 * bits : long_test_price;
    if (form == kind::progression) return word_price * words;
    if (form == kind::squares || form == kind::triangles) return root_price * words * words;
    if (form == kind::cubes) return root_price * words * words * bit_length(bits);
    return word_price * bits * words;
  }

  /// Calls `visit(amount_run)` with the members up to `last`, while it returns true. They come in
  /// order, but that the powers of a prime follow it.
  void for_each_run(std::uint64_t last, function_ref<bool(amount_run)> visit) const {
    if (is_tested() && !own) {
      std::uint64_t next = 4;  // the composite after the last prime
      bool going = true;
      for_each_prime(last, [&](std::uint64_t prime) {
        if (form == kind::primes) return visit({prime, prime});
        if (form == kind::prime_powers) {
          std::uint64_t member = prime;
          while ((going = visit({member, member})) && member <= last / prime) member *= prime;
        } else if (prime > next)
          going = visit({std::exchange(next, prime + 1), prime - 1});
        return going;
      });
      if (form == kind::composites && going && next <= last) visit({next, last});
      return;
    }
    const std::uint64_t count = count_up_to(last);
    for (std::uint64_t index = 0; index < count; ++index) {
      const std::uint64_t member = at(index);
      if ((!own || contains(member)) && !visit({member, member})) return;
    }
  }

  /// No formula gives the n-th member of these, so every amount is tried.
  bool is_tested() const noexcept {
    return form == kind::primes || form == kind::prime_powers || form == kind::composites || own;
  }

  /// If so, its gaps also grow without bound.
  bool has_every_multiple() const noexcept {
    return form == kind::squares || form == kind::cubes || form == kind::triangles ||
           form == kind::fibonacci || form == kind::factorials;
  }

  /// Whether a share of all numbers may be members.
  bool may_be_dense() const noexcept {
    return form == kind::progression || form == kind::composites || own;
  }

  /// As in `infinite_subtraction`.
  bool for_each_class(std::uint64_t modulus, std::uint64_t from, class_visitor visit) const {
    if (form == kind::progression) return visit({first % step, step, first, true});
    if (form == kind::powers) return for_each_power_class(step, modulus, from, visit);
    if (form == kind::composites) return visit({0, 2, 4, true}) && visit({0, 1, 4});
    if (has_every_multiple()) return visit({0, 1, 1});
    for (const std::uint64_t each : residues) {
      if (!visit({each, step, 1})) return false;
    }
    if (own) return true;
    // Only the primes that divide the modulus, and their powers, share a factor with it.
    for (std::uint64_t number = 1; number <= modulus; ++number) {
      if (common_factor(number, modulus) == 1 && !visit({number % modulus, modulus, 1}))
        return false;
      if (modulus % number != 0 || !is_prime(number)) continue;
      const bool goes_on = form == kind::primes
                               ? number < from || visit({number % modulus, modulus, number})
                               : for_each_power_class(number, modulus, from, visit);
      if (!goes_on) return false;
    }
    return true;
  }

 private:
  /// The residues go round in a circle, once they have all of the factors that the base shares
  /// with the modulus.
  static bool for_each_power_class(std::uint64_t base, std::uint64_t modulus, std::uint64_t from,
                                   class_visitor visit) {
    amount_class each{1 % modulus, modulus, 1};
    std::optional<std::uint64_t> on_circle;
    while (each.residue != on_circle) {
      if (each.least >= from && !visit(each)) return false;
      const bool has_all = common_factor(base, modulus / common_factor(each.residue, modulus)) == 1;
      if (each.least >= from && has_all && !on_circle) on_circle = each.residue;
      each.residue = static_cast<std::uint64_t>(uint128{each.residue} * base % modulus);
      each.least = saturating_product(each.least, base);
    }
    return true;
  }

  template <heap_type N>
  static N triangle(const N& side) {
    return has_bit(side, 0) ? N((side + 1) / 2 * side) : N(side / 2 * (side + 1));
  }

  /// Walks a set that grows exponentially, and so has few members below any heap. It stops after
  /// `most` members, or at the last that fits in a `heap`, and returns their count and that member.
  template <heap_type N>
  std::pair<std::uint64_t, N> last_grown(std::uint64_t most, const N* heap) const {
    std::uint64_t count = 1;
    N member = 1;
    for (N previous = 1; count < most; ++count) {
      if (form == kind::fibonacci) {
        if (heap != nullptr && previous > *heap - member) break;
        std::swap(previous += member, member);
      } else {
        const std::uint64_t factor = form == kind::powers ? step : count + 1;
        if (heap != nullptr && member > *heap / factor) break;
        member *= factor;
      }
    }
    return {count, member};
  }
};

/// A template, so that a program with only finite sets pays nothing for it.
TAKEAWAY_LAZY
class infinite_set : public moves_from_amounts<infinite_set<Lazy>> {
  using family = amount_family<Lazy>;

 public:
  using trusted_rule = infinite_set;

  static infinite_set squares() { return family{family::kind::squares}; }
  static infinite_set cubes() { return family{family::kind::cubes}; }
  static infinite_set triangles() { return family{family::kind::triangles}; }
  static infinite_set primes() { return family{family::kind::primes}; }
  static infinite_set prime_powers() { return family{family::kind::prime_powers}; }
  static infinite_set composites() { return family{family::kind::composites}; }
  static infinite_set fibonacci() { return family{family::kind::fibonacci}; }
  static infinite_set factorials() { return family{family::kind::factorials}; }
  static infinite_set odd() { return progression(1, 2); }
  static infinite_set even() { return progression(2, 2); }

  /// 1, base, base^2, ...
  template <heap_type H>
  static infinite_set powers(const H& base) {
    if (base < 2) reject("powers need a base of 2 or more, not {}", {short_decimal(base)});
    return family{family::kind::powers, checked_amount(base)};
  }

  /// first, first + step, first + 2 step, ...
  template <heap_type A, heap_type B>
  static infinite_set progression(const A& first, const B& step) {
    return family{family::kind::progression, checked_amount(step), checked_amount(first)};
  }

  /// The amounts that pass `test`, each of which leaves one of `residues` on division by `modulus`.
  /// That is checked for the first amounts here, and for every other one that play meets.
  template <std::predicate<std::uint64_t> Test>
  static infinite_set where(Test test, std::uint64_t modulus, std::vector<std::uint64_t> residues) {
    constexpr std::uint64_t last_checked = 1 << 16;
    lean_sort(residues, std::less<>());
    if (residues.empty() || residues.back() >= modulus || modulus > largest_amount) {
      raise(input_error("a set needs residues, all below a modulus of up to 63 bits"));
    }
    const auto checked_test = [=](std::uint64_t amount) mutable {
      if (!test(amount)) return false;
      if (std::binary_search(residues.begin(), residues.end(), amount % modulus)) return true;
      raise(input_error(
          joined({"the set's residues disagree with its member ", decimal(amount), ", which is ",
                  decimal(amount % modulus), " modulo ", decimal(modulus)})));
    };
    const family own{family::kind::own, modulus, 0, checked_test, residues};
    for (std::uint64_t amount = 1; amount <= last_checked; ++amount) own.contains(amount);
    return own;
  }

  /// The game that allows these amounts too, as in `primes().with({1})`.
  TAKEAWAY_ENTRY infinite_set with(const amount_set& more) const {
    if (more.is_endless()) raise(input_error("only a finite set can join a named one"));
    std::vector<amount_run> runs = listed_.runs();
    for (const amount_run& run : more.runs()) runs.push_back(run);
    infinite_set both = *this;
    both.listed_ = amount_set(runs);
    return both;
  }

  TAKEAWAY_ENTRY infinite_set with(const infinite_set& more) const {
    infinite_set both = with(more.listed_);
    for (const family& each : more.families_) {
      bool is_new = true;
      for (const family& had : families_) is_new = is_new && (had < each || each < had);
      if (is_new || each.own) both.families_.push_back(each);
    }
    return both;
  }

  /// Empty for a user's set.
  std::string name() const {
    std::vector<family> sorted = families_;
    lean_sort(sorted, std::less<>());
    if (sorted.back().own) return "";
    std::string text = "sub:" + listed_.text();
    for (const family& each : sorted)
      text.append(text.ends_with(':') ? "" : ",").append(each.text());
    return text;
  }

  /// Whether it is proved that neither the values nor the outcomes ever repeat. A multiple of the
  /// period would be a move between equal values, and a saltus needs a share of all numbers.
  bool has_no_period() const noexcept {
    bool has_multiples = false;
    for (const family& each : families_) {
      if (each.may_be_dense()) return false;
      has_multiples = has_multiples || each.has_every_multiple();
    }
    return has_multiples;
  }

  /// Whether `contains` may refuse an amount past 64 bits.
  bool is_tested() const noexcept {
    return std::any_of(families_.begin(), families_.end(),
                       [](const family& each) { return each.is_tested(); });
  }

  /// The rule is its own `amount_source`, whose `at` may give candidates that `contains` then
  /// rejects. They are 1, 2, 3, ... up to the largest listed amount, and then the members of the
  /// family. With several families, every number is a candidate.
  const infinite_set& amounts() const noexcept { return *this; }

  template <heap_type N>
  bool contains(const N& amount) const {
    bool found = listed_.contains(amount);
    for (const family& each : families_) found = found || each.contains(amount);
    return found;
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
  /// They may come in any order, and may overlap.
  void for_each_run(std::uint64_t last, function_ref<bool(amount_run)> visit) const {
    bool going = true;
    const auto offer = [&](amount_run run) { return going = going && visit(run); };
    for (const amount_run& run : listed_.runs()) offer(run);
    for (const family& each : families_) each.for_each_run(last, offer);
  }

  /// Calls `visit(amount_class)` with classes that cover the members from `from` on, while it
  /// returns true, and returns whether it always did. Only their residues by `modulus` matter.
  bool for_each_class(std::uint64_t modulus, std::uint64_t from, class_visitor visit) const {
    for (const amount_run& run : listed_.runs()) {
      const std::uint64_t first = (std::max)(run.least, from);
      for (auto amount = first; amount <= run.most && amount - first < modulus; ++amount) {
        if (!visit({amount % modulus, modulus, amount})) return false;
      }
    }
    for (const family& each : families_) {
      if (!each.for_each_class(modulus, from, visit)) return false;
    }
    return true;
  }

  /// For a scan of the candidates of `heap` that has tried the one at `index`, and wants the heaps
  /// left that `is_wanted`, which repeats as `cycle` does. Now and then it moves `index` on, past
  /// those whose residues rule them out. So a scan of a huge heap ends if it has nothing to find.
  template <heap_type N>
  TAKEAWAY_NOINLINE void pass_hopeless(N& index, const N& heap, const period& cycle,
                                       function_ref<bool(const N&)> is_wanted, auto& meter) const {
    if (heap <= cycle.start || remainder(N(index + 1), cycle.length + 16) != 0) return;
    const N last_in_period = heap - cycle.start;
    const std::uint64_t offset = remainder(last_in_period, cycle.length);
    const std::uint64_t from = saturating_sum(clamped(at(index)), 1);
    N last_hopeless = last_in_period;
    for_each_class(cycle.length, from, [&](const amount_class& each) {
      const std::uint64_t step = common_factor(each.modulus, cycle.length);
      for (auto place = (offset + step - each.residue % step) % step;
           place < cycle.length && last_hopeless >= each.least; place += step) {
        if (is_wanted(N(cycle.start + place))) last_hopeless = each.least - 1;
      }
      return meter.charge(price::tried_amount * (cycle.length / step)) && last_hopeless >= from;
    });
    if (last_hopeless > at(index)) index = count_up_to(last_hopeless) - 1;
  }

 private:
  TAKEAWAY_ENTRY infinite_set(const family& only) : listed_(std::vector<amount_run>{}) {
    families_.push_back(only);
  }

  /// How many candidates are not members of the one family.
  std::uint64_t extra_candidates() const {
    return listed_.runs().empty() ? 0
                                  : listed_.largest() - families_[0].count_up_to(listed_.largest());
  }

  std::vector<family> families_;  // each once
  amount_set listed_;
};

}  // namespace detail

/// Take a member of an infinite set from one heap.
using infinite_subtraction = detail::infinite_set<>;

}  // namespace takeaway
