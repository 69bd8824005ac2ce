// Finds the set of all losing positions with heaps up to a bound, and from it the quotient.
//
// Each heap is written as a sum of kinds: kind 1 is a Nim heap of 1, and the others are the atoms
// of part_solver.hpp. The options of a kind hold only smaller kinds.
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

#include "takeaway/misere/part_solver.hpp"
#include "takeaway/misere/position_sets.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class quotient_solver {
 public:
  using element = bipartite_monoid::element;

  explicit quotient_solver(const option_source& options) : parts_(options) {}

  /// Finds the quotient for the heaps up to `last_heap`, which the checker has yet to pass, and
  /// which `held` claims. False if the meter stops; the same call then carries on.
  [[nodiscard]] bool solve(std::size_t last_heap, misere_quotient& found, claim& held,
                           budget& meter) {
    while (heaps_.size() <= last_heap) {
      const auto heap = static_cast<std::uint32_t>(heaps_.size());
      const auto kinds = kinds_in(heap == 0 ? empty_sum : parts_.key_of(heap, meter));
      while (!meter.stopped() && layers_.size() <= (kinds.empty() ? 0 : kinds.back()))
        add_layer(meter);
      if (meter.stopped() || !heaps_.add(kinds, meter)) return false;
    }
    for (std::size_t kind = 1; kind < layers_.size(); ++kind) {
      if (!layers_[kind].known.close(layers_[kind - 1].known, meter)) return false;
    }
    const std::size_t top = layers_.size() - 1;
    for (;;) {
      while (!pending_.empty()) {
        if (!advance(meter)) return false;
      }
      const number_span answer = recall_or_pose(top, {sets::only_empty_position}, meter);
      if (meter.stopped()) return false;
      if (!answer.empty()) return quotient_of(answer[0], found, held, meter);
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
    number_lists options = {};  ///< Those of its kind, each as a list of kinds.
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

  /// In increasing order.
  TAKEAWAY_NOINLINE std::vector<std::uint32_t> kinds_in(sum_key sum) {
    std::vector<std::uint32_t> atoms;
    std::vector<std::uint32_t> kinds;
    if ((sum & star_bit) != 0) kinds.push_back(1);
    for (const std::uint32_t each : parts_.keys().atoms_of(sum, atoms)) kinds.push_back(each + 2);
    return kinds;
  }

  TAKEAWAY_COLD bool add_layer(budget& meter) {
    const auto kind = static_cast<std::uint32_t>(layers_.size());
    layer added{sets(kind, meter)};
    const auto keep = [&](sum_key option, std::uint64_t /*size*/) {
      return added.options.add(kinds_in(option), meter);
    };
    const std::uint32_t atom = kind - 2;
    if (kind == 1) keep(empty_sum, 0);
    if (kind > 1) parts_.for_each_option(parts_.keys().of_atom(atom), {&atom, 1}, keep, meter);
    // With no heaps, the one position is lost unless it is declared won.
    const set_list won{sets::nothing, sets::only_empty_position};
    const number_span lost = number_span(won).last(1);
    if (layers_.empty() && !(added.answers.add(lost, meter) && added.answers.add(won, meter))) {
      return false;
    }
    return !meter.stopped() && layers_.push_back(std::move(added), meter);
  }

  /// A known answer that is also L(won). If there is none, that becomes the innermost problem.
  TAKEAWAY_NOINLINE number_span recall_or_pose(std::size_t kind, const set_list& won,
                                               budget& meter) {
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
    problem posed{kind, won};
    for (const set_id set : won) {
      const lasso slices = within.known.slices(set);
      posed.loop_start = (std::max)(posed.loop_start, slices.loop_start);
      posed.loop_length = std::lcm(posed.loop_length, slices.loop_length());
    }
    static_cast<void>(meter.charge(steps) && pending_.push_back(std::move(posed), meter));
    return {};
  }

  /// Finds the next slice for the innermost problem, or poses the problem that yields it.
  [[nodiscard]] bool advance(budget& meter) {
    problem& current = pending_.back();
    layer& own = layers_[current.kind];
    const sets& below = layers_[current.kind - 1].known;
    const std::size_t k = current.slices.size();
    if (!meter.charge(slice_price + k + set_price * (own.options.size() + current.won.size()))) {
      return false;
    }
    if (const std::size_t start = loop_start_of(current); start != k) {
      current.answer[0] = own.known.intern(current.slices, start, meter);
      if (meter.stopped() || !own.answers.add(current.answer, meter)) return false;
      pending_.pop_back();
      return own.known.close(below, meter);
    }

    set_list won_by_move(own.options.size());  // the positions that an option takes to a loss
    for (std::size_t i = 0; i < won_by_move.size(); ++i) {
      won_by_move[i] = below.shift(current.slice_before(k), own.options[i]);
    }
    set_list won = won_by_move;
    for (const set_id set : current.won) won.push_back(own.known.slices(set)[k]);
    make_distinct(won);

    const number_span slice = recall_or_pose(current.kind - 1, won, meter);
    if (slice.empty()) return !meter.stopped();
    extend_reason(current, slice.subspan(1), won_by_move);
    current.slices.push_back(slice[0]);
    return true;
  }

  /// Extends the reason by the sets whose next slices are `needed` and do not come from a move.
  void extend_reason(problem& current, number_span needed, const set_list& won_by_move) const {
    const auto next_slice = [&](set_id set) {
      return layers_[current.kind].known.slices(set)[current.slices.size()];
    };
    const bit_set missing = scratch_[0].cleared();  // `recall_or_pose` has sized it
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

  bool quotient_of(set_id losing, misere_quotient& found, claim& held, budget& meter) const {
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
    if (!held.set_to(bipartite_monoid::bytes_for(order) + heaps_.size() * sizeof(element), meter) ||
        !meter.charge(look_up_price *
                      (std::uint64_t{order} * (order + layers_.size()) + heaps_.size()))) {
      return false;
    }
    bipartite_monoid monoid;
    monoid.table.resize(order * order);
    monoid.losing.resize(order);
    for (element x = 0; x < order; ++x) {
      element* row = &monoid.table[x * order];
      row[bipartite_monoid::identity] = x;
      for (std::size_t y = 1; y < order; ++y) {
        row[y] = element_of[top.shift(set_of[row[earlier[y]]], kind_added[y])];
      }
      monoid.losing[x] = top.meeting(sets::only_empty_position).contains(set_of[x]) ? 1 : 0;
      if (x != 0 && earlier[x] == bipartite_monoid::identity) monoid.generators.push_back(x);
    }
    monoid.without_last_letter = std::move(earlier);
    found.monoid_ = shared<const bipartite_monoid>::make(std::move(monoid));
    found.images_.resize(heaps_.size());
    for (std::size_t heap = 0; heap < heaps_.size(); ++heap) {
      found.images_[heap] = element_of[top.shift(losing, heaps_[heap])];
    }
    return true;
  }

  part_solver<Lazy> parts_;
  number_lists heaps_;              ///< The kinds that each adds up to.
  counted_array<layer> layers_;     ///< One for each kind.
  counted_array<problem> pending_;  ///< The recursion, which is as deep as there are kinds.
  bit_table scratch_;
};

}  // namespace takeaway::detail
