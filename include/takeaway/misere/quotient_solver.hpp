// Finds the set of all losing positions with heaps up to a bound, and from it the quotient.
//
// Let L(B) be the losing positions of the game in which the positions of a set B are declared won.
// Misère play is L({the empty position}). Slice the sets by the number k of heaps of the largest
// kind (see position_sets.hpp). A move in one of those heaps goes from slice k to slice k - 1, and
// every other move stays in its slice, so
//
//     L(B)_k = L(B_k united with the shifts of L(B)_(k-1) by each option of the largest kind).
//
// That is the same problem with one kind fewer. The slices repeat as soon as the right-hand side
// does, so the infinite set comes out exactly, with no guess and no search of positions. The work
// ends if and only if the quotient is finite.
//
// There are far more sets B than answers. So B is kept as a list of sets to unite, and each answer
// L records its reason: those members of the list that were needed to win a position. Then L also
// answers every list that includes the reason and has no member that meets L.
//
// Two positions are equivalent exactly when they shift the losing set to the same set. The shifts
// of the losing set are therefore the elements of the reduced quotient.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "takeaway/misere/position_sets.hpp"
#include "takeaway/misere/quotient.hpp"

namespace takeaway::detail {

/// Sorts heaps into kinds, so that heaps of one kind can replace each other in every misère sum.
///
/// The test is Conway's simplification by reversible moves. A game H equals G if it has all the
/// options of G, and each of its other options has a move to G: the opponent answers with that
/// move. When G has no options, the mover must also win H on its own. Only reversals within a
/// single heap are looked for. They leave any subtraction game with one kind for each nim-value.
///
/// Kind 0 is that of the empty heap. The options of a kind hold smaller kinds only, so kind 1 is
/// always that of a Nim heap of one.
TAKEAWAY_LAZY
class heap_kinds {
 public:
  std::size_t heap_count() const noexcept { return kind_of_.size(); }
  std::size_t kind_count() const noexcept { return options_.size(); }
  std::size_t kind_of(std::size_t heap) const noexcept { return kind_of_[heap]; }

  /// The numbers of its options, in increasing order.
  number_span options(std::size_t kind) const noexcept { return options_[kind]; }

  /// The kinds of an option's heaps, sorted, with kind 0 left out.
  number_span kinds_in(std::uint32_t option) const noexcept { return sums_[option]; }

  /// Classifies the next heap, from heap 0 on. False if the meter stops.
  [[nodiscard]] bool add_heap(const option_list& heap_options, budget& meter) {
    std::vector<std::uint32_t> sums;
    std::vector<std::uint32_t> kinds;
    for (std::size_t i = 0; i < heap_options.size(); ++i) {
      kinds.clear();
      for (const std::uint32_t part : heap_options[i]) {
        if (kind_of_[part] != 0) kinds.push_back(kind_of_[part]);
      }
      sort_numbers<Lazy>(kinds);
      sums.push_back(sums_.number_of(kinds, meter));
    }
    make_distinct<Lazy>(sums);
    if (meter.stopped() || !kind_of_.reserve(heap_count() + 1, meter)) return false;
    std::uint32_t kind = 0;
    while (kind < kind_count() && !simplifies_to(sums, kind)) ++kind;
    return (kind < kind_count() || options_.add(sums, meter)) && kind_of_.push_back(kind, meter) &&
           meter.charge(150 * heap_options.size() + 10 * std::uint64_t{kind} * (1 + sums.size()));
  }

 private:
  bool simplifies_to(number_span sums, std::uint32_t kind) const {
    if (kind == 0 && !sums.empty() && !has_move_to(sums, 1)) return false;
    const number_span kept = options_[kind];
    if (!std::includes(sums.begin(), sums.end(), kept.begin(), kept.end())) return false;
    for (const std::uint32_t option : sums) {
      if (std::binary_search(kept.begin(), kept.end(), option)) continue;
      if (sums_[option].size() != 1 || !has_move_to(options_[sums_[option][0]], kind)) return false;
    }
    return true;
  }

  /// Whether one of these options is a single heap of this kind.
  bool has_move_to(number_span options, std::uint32_t kind) const {
    for (const std::uint32_t option : options) {
      const number_span kinds = sums_[option];
      if (kind == 0 ? kinds.empty() : kinds.size() == 1 && kinds[0] == kind) return true;
    }
    return false;
  }

  counted_array<std::uint32_t> kind_of_;
  distinct_lists<Lazy> sums_;
  number_lists options_;
};

TAKEAWAY_LAZY
class quotient_solver {
 public:
  using element = bipartite_monoid::element;

  std::size_t heap_count() const noexcept { return kinds_.heap_count(); }

  /// Adds the next heap, from heap 0 on. Not allowed while a `solve` waits to be resumed.
  [[nodiscard]] bool add_heap(const option_list& options, budget& meter) {
    return kinds_.add_heap(options, meter);
  }

  /// Finds the quotient for the heaps added so far, and their images, which the checker has yet to
  /// pass. `held` claims both. False if the meter stops; the next call carries on.
  [[nodiscard]] bool solve(bipartite_monoid& monoid, std::vector<element>& images, claim& held,
                           budget& meter) {
    for (std::size_t kind = 0; kind < kinds_.kind_count(); ++kind) {
      if ((kind == layers_.size() && !add_layer(meter)) || !close_layer(kind, meter)) return false;
    }
    const std::size_t top = layers_.size() - 1;
    const set_list misere(1, sets::only_empty_position);
    for (;;) {
      const number_span found = pending_.empty() ? recall(top, misere, meter) : number_span();
      if (!found.empty()) return quotient_of(found[0], monoid, images, held, meter);
      if (meter.stopped() || !(pending_.empty() ? pose(top, misere, meter) : advance(meter))) {
        return false;
      }
    }
  }

 private:
  using sets = position_sets<Lazy>;
  using set_list = std::vector<set_id>;

  static constexpr std::uint64_t slice_price = 300;
  static constexpr std::uint64_t set_price = 30;
  static constexpr std::uint64_t look_up_price = 4;

  struct layer {
    sets known;
    number_lists answers = {};  ///< Each is a losing set, and then its reason.
  };

  /// L(won) in the making. Each problem waits for a slice from the next one in `pending_`.
  struct problem {
    std::size_t kind;
    set_list won;
    std::size_t loop_start = 0;  ///< With `loop_length`, a period of the slices of all of `won`.
    std::size_t loop_length = 1;
    set_list slices{};
    set_list answer = set_list(1);  ///< A place for the losing set, and then the reason.

    set_id slice_before(std::size_t k) const noexcept {
      return k == 0 ? sets::nothing : slices[k - 1];
    }
  };

  TAKEAWAY_COLD bool add_layer(budget& meter) {
    layer added{sets(layers_.size(), meter)};
    // With no heaps, the one position is lost unless it is declared won.
    const set_list won{sets::nothing, sets::only_empty_position};
    const number_span lost = number_span(won).last(1);
    if (layers_.empty() && !(added.answers.add(lost, meter) && added.answers.add(won, meter))) {
      return false;
    }
    return !meter.stopped() && layers_.push_back(std::move(added), meter);
  }

  [[nodiscard]] TAKEAWAY_NOINLINE bool close_layer(std::size_t kind, budget& meter) {
    for (sets& open = layers_[kind].known; !open.is_closed();) {
      // All sets but the first two stem from different elements of the quotient. Asking for its
      // table now stops an infinite quotient early.
      if (!meter.can_hold(bipartite_monoid::bytes_for(open.size() - 2)) ||
          !open.close_further(layers_[kind - 1].known, meter)) {
        return false;
      }
    }
    return true;
  }

  /// A known answer that is also L(won). Empty if there is none, or if the meter stops.
  TAKEAWAY_NOINLINE number_span recall(std::size_t kind, const set_list& won, budget& meter) {
    const layer& within = layers_[kind];
    if (!scratch_.assign(2, within.known.bound(), meter)) return {};
    const bit_set listed = scratch_[0];
    const bit_set ruled_out = scratch_[1];
    for (const set_id set : won) {
      listed.insert(set);
      ruled_out.unite(within.known.meeting(set));
    }
    std::uint64_t steps = set_price + won.size() * (look_up_price + scratch_.words_in_row());
    for (std::size_t i = 0; i < within.answers.size(); ++i, ++steps) {
      const number_span earlier = within.answers[i];
      if (ruled_out.contains(earlier[0])) continue;
      std::size_t next = 1;
      while (next < earlier.size() && listed.contains(earlier[next])) ++next;
      steps += look_up_price * next;
      if (next == earlier.size()) return meter.charge(steps) ? earlier : number_span();
    }
    static_cast<void>(meter.charge(steps));
    return {};
  }

  TAKEAWAY_NOINLINE bool pose(std::size_t kind, const set_list& won, budget& meter) {
    problem posed{kind, won};
    for (const set_id set : won) {
      const lasso slices = layers_[kind].known.slices(set);
      posed.loop_start = (std::max)(posed.loop_start, slices.loop_start);
      posed.loop_length = std::lcm(posed.loop_length, slices.loop_length());
    }
    return pending_.push_back(std::move(posed), meter);
  }

  /// Finds the next slice for the innermost problem, or poses the problem that yields it.
  [[nodiscard]] bool advance(budget& meter) {
    problem& current = pending_.back();
    const std::size_t kind = current.kind;
    const std::size_t k = current.slices.size();
    const std::uint64_t count = kinds_.options(kind).size() + current.won.size();
    if (!meter.charge(slice_price + k + set_price * count)) return false;
    if (const std::size_t start = loop_start_of(current); start != k) {
      set_list slices = current.slices;
      current.answer[0] = layers_[kind].known.intern(slices, start, meter);
      if (meter.stopped() || !layers_[kind].answers.add(current.answer, meter)) return false;
      pending_.pop_back();
      return close_layer(kind, meter);
    }

    const set_list won_by_move = with_move_into(current.slice_before(k), kind);
    set_list won = won_by_move;
    for (const set_id set : current.won) won.push_back(layers_[kind].known.slices(set)[k]);
    make_distinct<Lazy>(won);

    const number_span slice = recall(kind - 1, won, meter);
    if (slice.empty()) return !meter.stopped() && pose(kind - 1, won, meter);
    extend_reason(current, slice.subspan(1), won_by_move);
    current.slices.push_back(slice[0]);
    return true;
  }

  /// The sets of positions that land in `losing` when an option of `kind` is added.
  set_list with_move_into(set_id losing, std::size_t kind) const {
    set_list landing;
    for (const std::uint32_t option : kinds_.options(kind)) {
      set_id set = losing;
      for (const auto part : kinds_.kinds_in(option))
        set = layers_[kind - 1].known.shift(set, part);
      landing.push_back(set);
    }
    return landing;
  }

  /// Extends the reason by the sets whose next slices are `needed` and do not come from a move.
  void extend_reason(problem& current, number_span needed, const set_list& won_by_move) const {
    const auto next_slice = [&](set_id set) {
      return layers_[current.kind].known.slices(set)[current.slices.size()];
    };
    const bit_set missing = scratch_[0].cleared();  // `recall` has given it the right bound
    for (const set_id set : needed) missing.insert(set);
    for (const set_id set : won_by_move) missing.erase(set);
    for (const set_id set : number_span(current.answer).subspan(1)) missing.erase(next_slice(set));
    for (const set_id set : current.won) {
      if (missing.contains(next_slice(set))) current.answer.push_back(set);
      missing.erase(next_slice(set));
    }
  }

  /// The earlier slice whose problem is that of the next one, or else the next one.
  static std::size_t loop_start_of(const problem& current) noexcept {
    for (std::size_t k = current.slices.size(); k >= current.loop_start + current.loop_length;) {
      k -= current.loop_length;
      if (current.slice_before(k) == current.slices.back()) return k;
    }
    return current.slices.size();
  }

  bool quotient_of(set_id losing, bipartite_monoid& monoid, std::vector<element>& images,
                   claim& held, budget& meter) const {
    const sets& top = layers_.back().known;

    // Number the shifts of the losing set. Each is one heap, of a kind that is noted, away from an
    // earlier one. That is also the order of their normal forms.
    constexpr element unseen = ~element{0};
    set_list set_of(1, losing);
    std::vector<element> earlier(1);
    std::vector<std::uint32_t> kind_added(1);
    std::vector<element> element_of(top.size(), unseen);
    element_of[losing] = bipartite_monoid::identity;
    for (std::uint32_t kind = 1; kind < layers_.size(); ++kind) {
      for (element x = 0; x < set_of.size(); ++x) {
        const set_id set = top.shift(set_of[x], kind);
        if (element_of[set] != unseen) continue;
        element_of[set] = static_cast<element>(set_of.size());
        set_of.push_back(set);
        earlier.push_back(x);
        kind_added.push_back(kind);
      }
    }

    const std::size_t order = set_of.size();
    if (!held.set_to(bipartite_monoid::bytes_for(order) + heap_count() * sizeof(element), meter) ||
        !meter.charge(look_up_price *
                      (std::uint64_t{order} * (order + layers_.size()) + heap_count()))) {
      return false;
    }
    const auto times = [&](element x, std::size_t kind) {
      return kind == 0 ? x : element_of[top.shift(set_of[x], kind)];
    };
    monoid.table.resize(order * order);
    monoid.losing.resize(order);
    for (element x = 0; x < order; ++x) {
      element* row = &monoid.table[x * order];
      row[bipartite_monoid::identity] = x;
      for (std::size_t y = 1; y < order; ++y) row[y] = times(row[earlier[y]], kind_added[y]);
      monoid.losing[x] = top.meeting(sets::only_empty_position).contains(set_of[x]) ? 1 : 0;
      if (x != 0 && earlier[x] == bipartite_monoid::identity) monoid.generators.push_back(x);
    }
    monoid.without_last_letter = std::move(earlier);
    images.resize(heap_count());
    for (std::size_t heap = 0; heap < heap_count(); ++heap) {
      images[heap] = times(bipartite_monoid::identity, kinds_.kind_of(heap));
    }
    return true;
  }

  heap_kinds<Lazy> kinds_;
  counted_array<layer> layers_;     ///< One for each kind.
  counted_array<problem> pending_;  ///< The recursion, which is as deep as there are kinds.
  bit_table scratch_;
};

}  // namespace takeaway::detail
