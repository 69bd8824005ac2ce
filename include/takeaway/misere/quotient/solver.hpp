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
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/misere/quotient/bit_set.hpp"
#include "takeaway/misere/quotient/heap_kinds.hpp"
#include "takeaway/misere/quotient/position_sets.hpp"
#include "takeaway/misere/quotient/types.hpp"

namespace takeaway::detail {

/// A quotient that the checker has yet to pass.
struct quotient_candidate {
  bipartite_monoid monoid;
  std::vector<bipartite_monoid::element> images;  ///< Of the heaps from 0.
};

TAKEAWAY_LAZY
class quotient_solver {
 public:
  quotient_solver() {
    // With no heaps, the one position is lost unless it is declared won.
    add_layer();
    add_answer(0, {position_sets<Lazy>::only_empty_position, {}});
    add_answer(0, {position_sets<Lazy>::nothing, {position_sets<Lazy>::only_empty_position}});
  }

  std::size_t heap_count() const noexcept { return kinds_.heap_count(); }
  std::uint64_t bytes() const noexcept { return kinds_.bytes() + layer_bytes_; }

  /// Adds the next heap. Not allowed while an interrupted `solve` waits to be resumed.
  [[nodiscard]] bool add_heap(const option_list& options, budget_share share) {
    return share.can_hold(bytes()) && share.charge(kinds_.add_heap(options));
  }

  /// The quotient for the heaps added so far. Empty if the meter stops; the next call carries on.
  std::optional<quotient_candidate> solve(budget_share share) {
    while (layers_.size() < kinds_.kind_count()) add_layer();
    for (std::size_t kind = 0; kind < layers_.size(); ++kind) {
      if (!close_layer(kind, share)) return std::nullopt;
    }

    const std::size_t top = layers_.size() - 1;
    const set_list misere{position_sets<Lazy>::only_empty_position};
    if (pending_.empty() && recall(top, misere, share) == nullptr && !share.stopped()) {
      pose(top, misere);
    }
    while (!pending_.empty()) {
      if (!advance(share)) return std::nullopt;
    }
    const answer* found = recall(top, misere, share);
    if (found == nullptr) return std::nullopt;
    return quotient_of(found->losing, share);
  }

 private:
  using element = bipartite_monoid::element;
  using set_list = std::vector<set_id>;

  static constexpr std::uint64_t slice_price = 300;
  static constexpr std::uint64_t set_price = 30;
  static constexpr std::uint64_t recall_price = 100;
  static constexpr std::uint64_t look_up_price = 4;

  struct answer {
    set_id losing;
    set_list reason;
  };

  struct layer {
    position_sets<Lazy> sets;
    std::vector<answer> answers;
  };

  /// L(won) in the making. Each problem waits for a slice from the next one in `pending_`.
  struct problem {
    std::size_t kind;
    set_list won;
    std::size_t loop_start = 0;  ///< With `loop_length`, a period of the slices of all of `won`.
    std::size_t loop_length = 1;
    set_list slices{};
    set_list reason{};

    set_id slice_before(std::size_t k) const noexcept {
      return k == 0 ? position_sets<Lazy>::nothing : slices[k - 1];
    }
  };

  void add_layer() {
    layers_.push_back({position_sets<Lazy>(layers_.size()), {}});
    layer_bytes_ += layers_.back().sets.bytes();
  }

  void add_answer(std::size_t kind, answer found) {
    layer_bytes_ += 2 * sizeof(answer) + bytes_of(found.reason);
    layers_[kind].answers.push_back(std::move(found));
  }

  [[nodiscard]] bool close_layer(std::size_t kind, budget_share share) {
    position_sets<Lazy>& sets = layers_[kind].sets;
    while (!sets.is_closed()) {
      // All sets but the first two stem from different elements of the quotient. Asking for its
      // table now stops an infinite quotient early.
      if (!share.can_hold(bytes() + bipartite_monoid::bytes_for(sets.size() - 2))) return false;
      const std::uint64_t before = sets.bytes();
      const std::uint64_t steps = sets.close_further(layers_[kind - 1].sets);
      layer_bytes_ += sets.bytes() - before;
      if (!share.charge(steps)) return false;
    }
    return true;
  }

  /// A known answer that is also L(won). Null if there is none, or if the meter stops.
  const answer* recall(std::size_t kind, const set_list& won, budget_share share) const {
    const layer& known = layers_[kind];
    bit_set listed(known.sets.bound());
    bit_set ruled_out(known.sets.bound());
    for (const set_id set : won) {
      listed.insert(set);
      ruled_out |= known.sets.meeting(set);
    }
    std::uint64_t steps =
        recall_price + won.size() * (look_up_price + bit_set::words_for(known.sets.bound()));
    const auto is_listed = [&](set_id set) {
      steps += look_up_price;
      return listed.contains(set);
    };
    const auto found =
        std::find_if(known.answers.begin(), known.answers.end(), [&](const answer& earlier) {
          ++steps;
          return !ruled_out.contains(earlier.losing) &&
                 std::all_of(earlier.reason.begin(), earlier.reason.end(), is_listed);
        });
    return share.charge(steps) && found != known.answers.end() ? &*found : nullptr;
  }

  void pose(std::size_t kind, set_list won) {
    problem& posed = pending_.emplace_back(problem{kind, std::move(won)});
    for (const set_id set : posed.won) {
      const lasso& slices = layers_[kind].sets.slices(set);
      posed.loop_start = (std::max)(posed.loop_start, slices.loop_start);
      posed.loop_length = std::lcm(posed.loop_length, slices.loop_length());
    }
  }

  /// Finds the next slice for the innermost problem, or poses the problem that yields it.
  [[nodiscard]] bool advance(budget_share share) {
    problem& current = pending_.back();
    const std::size_t kind = current.kind;
    const std::size_t k = current.slices.size();
    if (!share.can_hold(bytes()) ||
        !share.charge(slice_price + k +
                      set_price * (kinds_.options(kind).size() + current.won.size()))) {
      return false;
    }

    const set_list won_by_move = with_move_into(current.slice_before(k), kind);
    set_list won = won_by_move;
    for (const set_id set : current.won) won.push_back(layers_[kind].sets.slices(set)[k]);
    make_distinct(won);

    const answer* slice = recall(kind - 1, won, share);
    if (share.stopped()) return false;
    if (slice == nullptr) {
      pose(kind - 1, std::move(won));
      return true;
    }
    extend_reason(current, slice->reason, won_by_move);
    current.slices.push_back(slice->losing);
    if (!finish_if_periodic(current)) return true;
    pending_.pop_back();
    return close_layer(kind, share);
  }

  /// The sets of positions that land in `losing` when an option of `kind` is added.
  set_list with_move_into(set_id losing, std::size_t kind) const {
    set_list sets;
    for (const auto& option : kinds_.options(kind)) {
      set_id& set = sets.emplace_back(losing);
      for (const std::size_t part : option) set = layers_[kind - 1].sets.shift(set, part);
    }
    make_distinct(sets);
    return sets;
  }

  /// Extends the reason by the sets whose next slices are `needed` and do not come from a move.
  void extend_reason(problem& current, const set_list& needed, const set_list& won_by_move) const {
    const auto next_slice = [&](set_id set) {
      return layers_[current.kind].sets.slices(set)[current.slices.size()];
    };
    bit_set missing(layers_[current.kind - 1].sets.bound());
    for (const set_id set : needed) missing.insert(set);
    for (const set_id set : won_by_move) missing.erase(set);
    for (const set_id set : current.reason) missing.erase(next_slice(set));
    for (const set_id set : current.won) {
      if (missing.contains(next_slice(set))) current.reason.push_back(set);
      missing.erase(next_slice(set));
    }
  }

  /// Records the answer if the problem for the next slice is one that an earlier slice solved.
  bool finish_if_periodic(problem& current) {
    for (std::size_t k = current.slices.size(); k >= current.loop_start + current.loop_length;) {
      k -= current.loop_length;
      if (current.slice_before(k) != current.slices.back()) continue;
      position_sets<Lazy>& sets = layers_[current.kind].sets;
      const std::uint64_t before = sets.bytes();
      const set_id losing = sets.intern({std::move(current.slices), k});
      layer_bytes_ += sets.bytes() - before;
      add_answer(current.kind, {losing, std::move(current.reason)});
      return true;
    }
    return false;
  }

  std::optional<quotient_candidate> quotient_of(set_id losing, budget_share share) const {
    const position_sets<Lazy>& sets = layers_.back().sets;

    // Number the shifts of the losing set. Each is one heap away from an earlier one.
    struct arrival {
      set_id set;
      std::size_t from;
      std::size_t kind;
    };
    constexpr element unseen = ~element{0};
    std::vector<arrival> elements{{losing, 0, 0}};
    std::vector<element> element_of(sets.size(), unseen);
    element_of[losing] = bipartite_monoid::identity;
    for (std::size_t kind = 1; kind < layers_.size(); ++kind) {
      for (std::size_t x = 0; x < elements.size(); ++x) {
        const set_id set = sets.shift(elements[x].set, kind);
        if (element_of[set] != unseen) continue;
        element_of[set] = static_cast<element>(elements.size());
        elements.push_back({set, x, kind});
      }
    }

    const std::size_t order = elements.size();
    if (!share.can_hold(bytes() + bipartite_monoid::bytes_for(order) +
                        heap_count() * sizeof(element)) ||
        !share.charge(price::monoid_product *
                      (std::uint64_t{order} * (order + layers_.size()) + heap_count()))) {
      return std::nullopt;
    }
    const auto times = [&](element x, std::size_t kind) {
      return kind == 0 ? x : element_of[sets.shift(elements[x].set, kind)];
    };
    quotient_candidate found{{std::vector<element>(order * order), std::vector<bool>(order)}, {}};
    for (element x = 0; x < order; ++x) {
      element* row = &found.monoid.table[x * order];
      row[bipartite_monoid::identity] = x;
      for (std::size_t y = 1; y < order; ++y) {
        row[y] = times(row[elements[y].from], elements[y].kind);
      }
      found.monoid.losing[x] =
          sets.meeting(position_sets<Lazy>::only_empty_position).contains(elements[x].set);
    }
    for (std::size_t heap = 0; heap < heap_count(); ++heap) {
      found.images.push_back(times(bipartite_monoid::identity, kinds_.kind_of(heap)));
    }
    return found;
  }

  static void make_distinct(set_list& sets) {
    std::sort(sets.begin(), sets.end());
    sets.erase(std::unique(sets.begin(), sets.end()), sets.end());
  }

  heap_kinds<Lazy> kinds_;
  std::vector<layer> layers_;     ///< One for each kind.
  std::vector<problem> pending_;  ///< The recursion, which is as deep as there are kinds.
  std::uint64_t layer_bytes_ = 0;
};

}  // namespace takeaway::detail
