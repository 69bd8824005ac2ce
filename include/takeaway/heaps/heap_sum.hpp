// The engine for sums of heaps, by the Sprague-Grundy theorem and Bouton's rule.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/move_fault.hpp"
#include "takeaway/base/period.hpp"
#include "takeaway/base/play.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/game/position.hpp"
#include "takeaway/game/question.hpp"
#include "takeaway/heaps/move_box.hpp"
#include "takeaway/misere/bouton.hpp"

namespace takeaway::detail {

/// Returns `ask(heaps)` for the `single_heaps` that `term` is, or has chosen.
template <class Term, class Ask>
auto with_heaps(Term& term, Ask ask) {
  if constexpr (requires { term.cycle(); }) {
    return ask(term);
  } else {
    return term.visit_chosen([&](auto& chosen) { return with_heaps(chosen, ask); });
  }
}

/// `Term` answers for the single heaps of one rule. In misère play they must obey Bouton's rule;
/// `misere_sum` covers those that do not.
template <class Term>
class heap_sum : public heap_engine_base {
 public:
  template <class Rule>
  heap_sum(const Rule& rule, bool last_loses, const settings& /*chosen*/)
      : terms_(terms_for(rule)), misere_(last_loses) {
    is_nim_ = terms_.size() == 1 && with_term(0, [](auto& heaps) { return heaps.is_nim(); });
  }

  std::size_t term_count() const noexcept { return terms_.size(); }
  std::uint64_t bytes() const noexcept { return bytes_; }
  bool is_nim() const noexcept { return is_nim_; }

  std::optional<period> known_period() {
    if (terms_.size() != 1) return std::nullopt;
    return with_term(0, [](auto& heaps) { return heaps.cycle(); });
  }

  template <heap_type N>
  method method_for(const position<N>& /*at*/, budget& /*meter*/) const {
    return misere_ ? method::bouton_rule : method::nim_sum;
  }

  template <heap_type N>
  bool obeys_bouton(const position<N>& at, budget& meter) {
    return for_each_term(at, meter, [&](auto& heaps, std::uint64_t largest, auto /*sizes*/) {
      return heaps.obeys_bouton(largest, meter);
    });
  }

  template <heap_type N>
  std::vector<N> heap_values(const position<N>& at, budget& meter) {
    std::vector<N> values;
    for_each_value(at, meter, [&](const N& own) { values.push_back(own); });
    return values;
  }

  template <heap_type N>
  N grundy(const position<N>& at, budget& meter) {
    return total(at, meter).sum;
  }

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    bool lost = false;
    const auto read = [&](auto& heaps, std::size_t /*index*/, std::uint64_t heap) {
      lost = heaps.lost_alone().contains(heap);
    };
    if (with_lone_heap(at, meter, read)) return loss_if(lost);
    const totals<N> all = total(at, meter);
    return loss_if(is_lost<N>({all.sum, all.large == 0}, misere_));
  }

  template <heap_type N, class Visit>
  bool for_each_winning_move(const position<N>& at, budget& meter, Visit visit) {
    bool finished = true;
    const auto scan = [&](auto& heaps, std::size_t index, std::uint64_t heap) {
      const auto lost = heaps.lost_alone();
      finished = lost.contains(heap) || heaps.for_each_move_by_label(at.heaps[index], lost, meter,
                                                                     as_moves_of<N>(index, visit));
    };
    if (with_lone_heap(at, meter, scan)) return finished;
    const totals<N> all = total(at, meter);
    if (meter.stopped() || is_lost<N>({all.sum, all.large == 0}, misere_)) return true;
    return for_each_move_aiming(at, meter, visit, [&](const N& own) {
      return losing_value<N>({all.sum ^ own, all.large == (own > 1 ? 1U : 0U)}, misere_);
    });
  }

  /// The moves that leave the Grundy value `target`.
  template <heap_type N, class Visit>
  bool for_each_move_to(const position<N>& at, const N& target, budget& meter, Visit visit) {
    const N change = total(at, meter).sum ^ target;
    if (meter.stopped() || change == 0) return true;
    return for_each_move_aiming(at, meter, visit, [&](const N& own) { return N(own ^ change); });
  }

  template <heap_type N, class Visit>
  bool for_each_move(const position<N>& at, budget& meter, Visit visit) {
    for (std::size_t i = 0; i < at.heaps.size(); ++i) {
      const auto list = [&](const auto& moves) {
        return moves.for_each(at.heaps[i], meter, as_moves_of<N>(i, visit));
      };
      if (!with_moves(at, i, meter, list)) return false;
    }
    return true;
  }

  template <heap_type N>
  bool has_move(const position<N>& at, budget& meter) {
    for (std::size_t i = 0; i < at.heaps.size(); ++i) {
      const N& heap = at.heaps[i];
      const auto has_one = [&](const auto& moves) {
        if constexpr (requires { moves.has_move(heap, meter); }) {
          return moves.has_move(heap, meter);
        } else {
          return !moves.for_each(heap, meter, [](const N&, std::span<const N>) { return false; });
        }
      };
      if (with_moves(at, i, meter, has_one)) return true;
    }
    return false;
  }

  template <heap_type N>
  std::string why_illegal(const position<N>& at, const heap_move<N>& move, budget& meter) {
    if (!move.also.empty()) return "a move may take from only one heap";
    if (std::string fault = why_malformed(at.heaps, move); !fault.empty()) return fault;
    const N& heap = at.heaps[move.heap];
    const char* cause = with_moves(at, move.heap, meter, [&](const auto& moves) {
      return moves.why_illegal(heap, move.take, parts_left(heap, move), meter);
    });
    if (cause == nullptr) return {};
    return joined({"cannot take ", short_decimal(move.take), " from a heap of ",
                   short_decimal(heap), ": ", cause});
  }

  template <heap_type N>
  static void apply(position<N>& at, const heap_move<N>& move) {
    const std::vector<N> parts = parts_left(at.heaps[move.heap], move);
    at.heaps[move.heap] = parts.empty() ? N(0) : parts[0];
    if (parts.size() < 2) return;
    const auto after = static_cast<std::ptrdiff_t>(move.heap + 1);
    at.heaps.insert(at.heaps.begin() + after, parts.begin() + 1, parts.end());
    if (!at.terms.empty()) {
      at.terms.insert(at.terms.begin() + after, parts.size() - 1, at.term(move.heap));
    }
  }

  template <heap_type N, random_source Source>
  heap_move<N> random_move(const position<N>& at, Source& source, budget& meter) {
    std::vector<move_box<N>> boxes;
    for (std::size_t i = 0; i < at.heaps.size() && meter.charge(price::random_draw); ++i) {
      with_moves(at, i, meter,
                 [&](const auto& moves) { moves.add_boxes(i, at.heaps[i], boxes, meter); });
    }
    std::size_t most_bits = 0;
    for (const move_box<N>& box : boxes) most_bits = (std::max)(most_bits, box.bits());
    while (meter.charge(price::random_draw)) {
      const move_box<N>& box = boxes[static_cast<std::size_t>(source.below(boxes.size()))];
      if (!draws_all_zeros(most_bits - box.bits(), source)) continue;
      auto move = with_moves(at, box.heap, meter, [&](const auto& moves) {
        return moves.draw(at.heaps[box.heap], box, source, meter);
      });
      if (move) return std::move(*move);
    }
    return {};
  }

  /// The same game with the heaps of each rule in order and none empty.
  template <heap_type N>
  static void simplify(position<N>& at) {
    position<N> simple;
    for (std::size_t i = 0; i < at.heaps.size();) {
      const std::size_t term = at.term(i);
      const auto first = std::ssize(simple.heaps);
      for (; i < at.heaps.size() && at.term(i) == term; ++i) {
        if (at.heaps[i] != 0) simple.heaps.push_back(std::move(at.heaps[i]));
      }
      std::sort(simple.heaps.begin() + first, simple.heaps.end());
      if (!at.terms.empty()) simple.terms.resize(simple.heaps.size(), term);
    }
    at = std::move(simple);
  }

 protected:
  bool is_misere() const noexcept { return misere_; }

  template <class Ask>
  auto with_term(std::size_t term, Ask ask) {
    return with_heaps(terms_[term], ask);
  }

  /// Turns the amounts and parts of the heap with this index into moves for `visit`.
  template <heap_type N, class Visit>
  static auto as_moves_of(std::size_t heap, Visit& visit) {
    return [heap, &visit](const N& take, std::span<const N> parts) {
      return visit(heap_move<N>{heap, take, {parts.begin(), parts.end()}});
    };
  }

 private:
  template <heap_type N>
  struct totals {
    N sum = 0;
    std::size_t large = 0;  // values above 1
  };

  /// Made in place, as the code to move a term would be compiled for nothing.
  template <class Rule>
  static std::vector<Term> terms_for(const Rule& rule) {
    if constexpr (std::is_constructible_v<Term, const Rule&>) {
      return std::vector<Term>(&rule, &rule + 1);
    } else {
      return std::vector<Term>(rule.terms().begin(), rule.terms().end());
    }
  }

  template <heap_type N, class Ask>
  auto with_moves(const position<N>& at, std::size_t heap, budget& meter, Ask ask) {
    return with_term(at.term(heap),
                     [&](auto& heaps) { return heaps.with_moves(at.heaps[heap], meter, ask); });
  }

  /// Calls `visit(heaps, largest size, sizes)` for each rule that has heaps, while it returns true.
  template <heap_type N, class Visit>
  bool for_each_term(const position<N>& at, budget& meter, Visit visit) {
    for (std::size_t first = 0, end = 0; first < at.heaps.size(); first = end) {
      end = at.terms.empty() ? at.heaps.size() : first;
      while (end < at.heaps.size() && at.terms[end] == at.terms[first]) ++end;
      const std::span<const N> sizes(at.heaps.data() + first, end - first);
      std::uint64_t largest = 0;
      for (const N& size : sizes) largest = (std::max)(largest, clamped(size));
      const bool going = with_term(at.term(first), [&](auto& heaps) {
        const std::uint64_t others = bytes_ - (std::min)(bytes_, heaps.bytes());
        const bool visited =
            with_bytes_set_aside(others, meter, [&] { return visit(heaps, largest, sizes); });
        bytes_ = others + heaps.bytes();
        return visited;
      });
      if (!going) return false;
    }
    return true;
  }

  /// If only one heap is not empty, and its rule decides it with no Grundy value, calls
  /// `use(heaps, its index, its size)` and returns true.
  template <heap_type N, class Use>
  bool with_lone_heap(const position<N>& at, budget& meter, Use use) {
    constexpr std::uint64_t least_heap = 2048;  // the values below cost next to nothing
    std::size_t index = 0;
    while (index < at.heaps.size() && at.heaps[index] == 0) ++index;
    if (index == at.heaps.size() || at.heaps[index] < least_heap) return false;
    for (std::size_t other = index + 1; other < at.heaps.size(); ++other) {
      if (at.heaps[other] != 0) return false;
    }
    return !for_each_term(at, meter, [&](auto& heaps, std::uint64_t largest, auto /*sizes*/) {
      if constexpr (requires { heaps.decide_alone(largest, misere_, meter); }) {
        if (largest == 0 || !heaps.decide_alone(largest, misere_, meter)) return true;
        use(heaps, index, largest);
        return false;
      }
      return true;
    });
  }

  template <heap_type N, class Visit>
  void for_each_value(const position<N>& at, budget& meter, Visit visit) {
    for_each_term(at, meter, [&](auto& heaps, std::uint64_t largest, std::span<const N> sizes) {
      if (!heaps.cover(largest, meter)) return false;
      for (const N& size : sizes) visit(heaps.value(size));
      return true;
    });
  }

  template <heap_type N>
  totals<N> total(const position<N>& at, budget& meter) {
    totals<N> all;
    for_each_value(at, meter, [&](const N& own) {
      all.sum ^= own;
      all.large += own > 1 ? 1U : 0U;
    });
    return all;
  }

  /// The moves that change a heap's value to `aim(that value)`.
  template <heap_type N, class Visit, class Aim>
  bool for_each_move_aiming(const position<N>& at, budget& meter, Visit& visit, Aim aim) {
    for (std::size_t i = 0; i < at.heaps.size(); ++i) {
      const auto scan = [&](auto& heaps) {
        const N target = aim(heaps.value(at.heaps[i]));
        return heaps.for_each_move_to(at.heaps[i], target, meter, as_moves_of<N>(i, visit));
      };
      if (!with_term(at.term(i), scan)) return false;
    }
    return true;
  }

  std::vector<Term> terms_;
  std::uint64_t bytes_ = 0;  // that their tables hold
  bool misere_;
  bool is_nim_ = false;
};

}  // namespace takeaway::detail
