#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/base/amount_set.hpp"
#include "takeaway/heaps/amount_family.hpp"
#include "takeaway/heaps/heap_rule.hpp"

namespace takeaway {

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
  template <class Visit>
  void for_each_run(std::uint64_t last, Visit visit) const {
    bool going = true;
    const auto offer = [&](amount_run run) { return going = going && visit(run); };
    for (const amount_run& run : listed_.runs()) offer(run);
    for (const family& each : families_) each.for_each_run(last, offer);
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
