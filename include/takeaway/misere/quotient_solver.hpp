// Finds the set of all losing positions with heaps up to a bound, and from it the quotient.
//
// Each heap is written as a sum of kinds: kind 1 is a Nim heap of 1, and the others are the atoms
// of part_solver.hpp. The options of a kind hold only smaller kinds.
//
// Let L(B) be the losing positions of the game in which the positions of a set B are declared won.
// Misère play is L({the empty position}). Slice the sets by the number k of heaps of the largest
// kind (see `position_sets`). A move in one of those heaps goes from slice k to slice k - 1, and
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
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "takeaway/misere/part_solver.hpp"
#include "takeaway/misere/quotient.hpp"

namespace takeaway::detail {

/// The number of a set within its layer.
using set_id = std::uint32_t;

/// An endless sequence: `terms`, and then the terms from `loop_start` on, again and again.
struct lasso {
  number_span terms;
  std::size_t loop_start = 0;

  std::size_t loop_length() const noexcept { return terms.size() - loop_start; }

  set_id operator[](std::size_t k) const noexcept {
    return terms[k < terms.size() ? k : loop_start + (k - loop_start) % loop_length()];
  }

  /// Makes the loop as short, and then as early, as the sequence allows.
  void shorten() noexcept {
    const set_id* loop = terms.data() + loop_start;
    for (std::size_t length = 1; 2 * length <= loop_length(); ++length) {
      if (loop_length() % length == 0 && std::equal(loop + length, loop + loop_length(), loop)) {
        terms = terms.first(loop_start + length);
      }
    }
    for (; loop_start > 0 && terms[loop_start - 1] == terms.back(); --loop_start) {
      terms = terms.first(terms.size() - 1);
    }
  }
};

/// Infinite sets of positions, each stored once, as one layer of a decision diagram.
///
/// Layer j holds sets of positions whose heaps have kinds 1 to j. Such a set S is the sequence of
/// its slices S_0, S_1, ..., where S_k, a set of layer j - 1, holds the positions that are in S
/// once k heaps of kind j are added. If a finite monoid decides membership of S, that sequence is
/// ultimately periodic. It is stored in its shortest form, so equal sets get equal numbers.
///
/// A layer is closed when it knows, for all its sets, which pairs meet, and the shifts
/// S - h = {X : X + h is in S} by a heap h of each kind.
TAKEAWAY_LAZY
class position_sets {
 public:
  /// Every layer starts with these two. Layer 0 has no others.
  static constexpr set_id nothing = 0;
  static constexpr set_id only_empty_position = 1;

  /// It is of no use if the meter stops.
  position_sets(std::size_t kind, budget& meter) : kind_(kind) {
    const std::vector<set_id> slices{only_empty_position, nothing};
    intern(number_span(slices).last(1), 0, meter);
    intern(slices, 1, meter);
    if (kind != 0 || !meeting_.grow_to(2, 2, meter)) return;
    meeting_[only_empty_position].insert(only_empty_position);
    compared_ = 2;
  }

  std::size_t size() const noexcept { return slices_.size(); }

  /// Valid until the next set is made. The start of the loop is stored behind the terms.
  lasso slices(set_id set) const noexcept {
    const number_span stored = slices_[set];
    return {stored.first(stored.size() - 1), stored.back()};
  }

  /// The set with these slices. A new one leaves the layer open.
  TAKEAWAY_NOINLINE set_id intern(number_span terms, std::size_t loop_start, budget& meter) {
    lasso shortest{terms, loop_start};
    shortest.shorten();
    stored_.assign(shortest.terms.begin(), shortest.terms.end());
    stored_.push_back(static_cast<std::uint32_t>(shortest.loop_start));
    return slices_.number_of(stored_, meter);
  }

  /// False if the meter stops. The same call then goes on.
  [[nodiscard]] TAKEAWAY_NOINLINE bool close(const position_sets& below, budget& meter) {
    // All sets but the first two stem from different elements of the quotient. Asking for its table
    // now stops an infinite quotient early.
    while (compared_ < size()) {
      if (!meter.can_hold(bipartite_monoid::bytes_for(size() - 2)) ||
          !(shifted_ < size() ? shift_next_set(below, meter) : compare_next_set(below, meter))) {
        return false;
      }
    }
    return true;
  }

  // The rest needs a closed layer.

  set_id shift(set_id set, std::size_t kind) const noexcept {
    return shifts_[set * kind_ + kind - 1];
  }

  set_id shift(set_id set, number_span kinds) const noexcept {
    for (const std::uint32_t kind : kinds) set = shift(set, kind);
    return set;
  }

  /// The sets that share a position with `set`, in a `bit_set` whose bound is `bound()`.
  bit_set meeting(set_id set) const noexcept { return meeting_[set]; }
  std::size_t bound() const noexcept { return 64 * meeting_.words_in_row(); }

 private:
  static constexpr std::uint64_t set_price = 200;
  static constexpr std::uint64_t shift_price = 45;
  static constexpr std::uint64_t slice_price = 4;

  bool shift_next_set(const position_sets& below, budget& meter) {
    const set_id set = shifted_;
    if (!shifts_.resize((std::uint64_t{set} + 1) * kind_, meter)) return false;
    std::vector<set_id> shifted;
    for (std::size_t kind = 1; kind <= kind_; ++kind) {
      const lasso own = slices(set);
      shifted.resize(own.terms.size());
      for (std::size_t k = 0; k < own.terms.size(); ++k) {
        shifted[k] = kind == kind_ ? own[k + 1] : below.shift(own[k], kind);
      }
      shifts_[set * kind_ + kind - 1] = intern(shifted, own.loop_start, meter);
      if (meter.stopped()) return false;
    }
    ++shifted_;
    return meter.charge(set_price + kind_ * (shift_price + slice_price * shifted.size()));
  }

  bool compare_next_set(const position_sets& below, budget& meter) {
    const set_id set = compared_;
    if (!meeting_.grow_to(set + 1, set + 1, meter)) return false;
    const lasso own = slices(set);
    std::uint64_t steps = 0;
    // It walks along both sets' slices until two meet, the answer is known, or both have come
    // round.
    const auto meets = [&](set_id other) {
      const lasso theirs = slices(other);
      const std::uint64_t times = own.loop_length() == theirs.loop_length() ? 1 : own.loop_length();
      std::uint64_t left =
          (std::max)(own.loop_start, theirs.loop_start) + times * theirs.loop_length();
      for (set_id x = set, y = other; left > 0; --left) {
        steps += slice_price;
        if (below.meeting_[slices_[x][0]].contains(slices_[y][0])) return true;
        x = shift(x, kind_);
        y = shift(y, kind_);
        if (x < set && y < set) return meeting_[x].contains(y);
      }
      return false;
    };
    for (set_id other = 0; other <= set; ++other, steps += slice_price) {
      if (!meets(other)) continue;
      meeting_[set].insert(other);
      meeting_[other].insert(set);
    }
    ++compared_;
    return meter.charge(steps);
  }

  std::size_t kind_;
  distinct_lists<Lazy> slices_;
  counted_array<set_id> shifts_;  ///< `kind_` of them for each set that is shifted.
  bit_table meeting_;             ///< For the sets that are compared.
  set_id shifted_ = 0;
  set_id compared_ = 0;
  std::vector<set_id> stored_;  // kept only to spare each call an allocation
};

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
    std::vector<std::uint32_t> kinds;
    parts_.keys().atoms_of(sum, kinds);
    for (std::uint32_t& each : kinds) each += 2;
    if ((sum & star_bit) != 0) kinds.insert(kinds.begin(), 1);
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
    found.monoid_ = std::make_shared<bipartite_monoid>(std::move(monoid));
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
