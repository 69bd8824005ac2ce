// The engine for sums of heaps, by the Sprague-Grundy theorem and Bouton's rule.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "takeaway/core/budget.hpp"
#include "takeaway/core/play.hpp"
#include "takeaway/engine/coded_heaps.hpp"
#include "takeaway/engine/position.hpp"
#include "takeaway/misere/bouton.hpp"

namespace takeaway::detail {

/// `Heaps` answers for the single heaps of one rule. In misère play they must obey Bouton's rule;
/// `misere_sum` covers those that do not.
template <class Heaps>
class heap_sum : public heap_engine_base {
 public:
  heap_sum(std::vector<Heaps> terms, bool last_loses)
      : terms_(std::move(terms)), misere_(last_loses) {}

  std::size_t term_count() const noexcept { return terms_.size(); }
  Heaps& term(std::size_t index) noexcept { return terms_[index]; }
  bool is_misere() const noexcept { return misere_; }
  bool is_nim() noexcept { return terms_.size() == 1 && terms_[0].is_nim(); }

  template <heap_type N>
  method method_for(const position<N>& /*at*/, budget& /*meter*/) const {
    return misere_ ? method::bouton_rule : method::nim_sum;
  }

  template <heap_type N>
  bool obeys_bouton(const position<N>& at, budget& meter) {
    if constexpr (has_tables) {
      return for_each_term(at, meter, [&](Heaps& heaps, std::uint64_t largest) {
        return heaps.obeys_bouton(largest, meter);
      });
    } else {
      return true;
    }
  }

  template <heap_type N>
  std::vector<N> heap_values(const position<N>& at, budget& meter) {
    cover(at, meter);
    std::vector<N> values(at.heaps.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = value(at, i);
    return values;
  }

  template <heap_type N>
  N grundy(const position<N>& at, budget& meter) {
    return total(at, meter).sum;
  }

  template <heap_type N>
  outcome outcome_of(const position<N>& at, budget& meter) {
    const totals<N> all = total(at, meter);
    return loss_if(is_lost<N>({all.sum, all.large == 0}, misere_));
  }

  template <heap_type N>
  bool for_each_winning_move(const position<N>& at, budget& meter,
                             std::type_identity_t<move_visitor<N>> visit) {
    const totals<N> all = total(at, meter);
    if (is_lost<N>({all.sum, all.large == 0}, misere_)) return true;
    return for_each_heap(at, visit, [&](std::size_t i, option_visitor<N> visit_option) {
      const N own = value(at, i);
      const N target = losing_value<N>({all.sum ^ own, all.large == (own > 1 ? 1U : 0U)}, misere_);
      return terms_[at.term(i)].for_each_move_to(at.heaps[i], target, meter, visit_option);
    });
  }

  template <heap_type N>
  bool for_each_move(const position<N>& at, budget& meter,
                     std::type_identity_t<move_visitor<N>> visit) {
    return for_each_heap(at, visit, [&](std::size_t i, option_visitor<N> visit_option) {
      return terms_[at.term(i)].for_each_move(at.heaps[i], meter, visit_option);
    });
  }

  template <heap_type N>
  void apply(position<N>& at, const heap_move<N>& move, budget& meter) {
    if (!move.also.empty()) raise(illegal_move("a move may take from only one heap"));
    check_take(at.heaps, move.heap, move.take);
    const std::vector<N> parts = parts_left(at.heaps[move.heap], move);
    terms_[at.term(move.heap)].check_move(at.heaps[move.heap], move.take, parts, meter);
    replace(at, move.heap, parts);
  }

  /// There must be a legal move.
  template <heap_type N, random_source Source>
  heap_move<N> random_move(const position<N>& at, Source& source, budget& meter) {
    std::vector<move_box<N>> boxes;
    for (std::size_t i = 0; i < at.heaps.size(); ++i) {
      terms_[at.term(i)].add_boxes(i, at.heaps[i], boxes, meter);
    }
    std::size_t most_bits = 0;
    for (const move_box<N>& box : boxes) {
      most_bits = box.bits() > most_bits ? box.bits() : most_bits;
    }
    for (;;) {
      meter.spend(30);
      const move_box<N>& box = boxes[source.below(boxes.size())];
      if (!all_heads(most_bits - box.bits(), source)) continue;
      auto move = terms_[at.term(box.heap)].draw(at.heaps[box.heap], box, source, meter);
      if (move) return std::move(*move);
    }
  }

  /// The same game with the heaps of each rule in order and none empty.
  template <heap_type N>
  static void simplify(position<N>& at) {
    position<N> simple;
    for (std::size_t i = 0, first = 0; i < at.heaps.size(); ++i) {
      if (i > 0 && at.term(i) != at.term(i - 1)) first = simple.heaps.size();
      if (at.heaps[i] == 0) continue;
      simple.heaps.push_back(at.heaps[i]);
      for (std::size_t j = simple.heaps.size() - 1;
           j > first && simple.heaps[j] < simple.heaps[j - 1]; --j) {
        std::swap(simple.heaps[j], simple.heaps[j - 1]);
      }
      if (!at.terms.empty()) simple.terms.push_back(at.terms[i]);
    }
    at = std::move(simple);
  }

 protected:
  /// Calls `scan(i, visit_option)` for each heap, and passes its options on as moves.
  template <heap_type N, class Scan>
  static bool for_each_heap(const position<N>& at, move_visitor<N> visit, Scan scan) {
    std::size_t i = 0;
    const auto visit_option = [&](const N& take, std::span<const N> parts) {
      return visit({i, take, std::vector<N>(parts.begin(), parts.end())});
    };
    while (i < at.heaps.size() && scan(i, option_visitor<N>(visit_option))) ++i;
    return i == at.heaps.size();
  }

  template <heap_type N>
  static void replace(position<N>& at, std::size_t heap, const std::vector<N>& parts) {
    at.heaps[heap] = parts.empty() ? N(0) : parts[0];
    if (parts.size() < 2) return;
    const auto after = static_cast<std::ptrdiff_t>(heap + 1);
    at.heaps.insert(at.heaps.begin() + after, parts.begin() + 1, parts.end());
    if (!at.terms.empty()) {
      at.terms.insert(at.terms.begin() + after, parts.size() - 1, at.term(heap));
    }
  }

 private:
  static constexpr bool has_tables = requires(Heaps& heaps) { heaps.table(); };

  template <heap_type N>
  struct totals {
    N sum = 0;
    std::size_t large = 0;  // values above 1
  };

  /// Calls `visit(term, largest heap)` for each rule that has heaps, while it returns true.
  template <heap_type N, class Visit>
  bool for_each_term(const position<N>& at, budget& meter, Visit visit) {
    for (std::size_t i = 0; i < at.heaps.size();) {
      const std::size_t current = at.term(i);
      std::uint64_t largest = 0;
      for (; i < at.heaps.size() && at.term(i) == current; ++i) {
        if (at.heaps[i] > largest) largest = clamped(at.heaps[i]);
      }
      std::uint64_t held = 0;
      for (const Heaps& each : terms_) held += each.bytes();
      meter.set_held_elsewhere(held - terms_[current].bytes());
      if (!visit(terms_[current], largest)) return false;
    }
    return true;
  }

  template <heap_type N>
  void cover(const position<N>& at, budget& meter) {
    if constexpr (has_tables) {
      for_each_term(at, meter, [&](Heaps& heaps, std::uint64_t largest) {
        return heaps.cover(largest, meter), true;
      });
    }
  }

  template <heap_type N>
  N value(const position<N>& at, std::size_t heap) {
    return terms_[at.term(heap)].value(at.heaps[heap]);
  }

  template <heap_type N>
  totals<N> total(const position<N>& at, budget& meter) {
    cover(at, meter);
    totals<N> all;
    for (std::size_t i = 0; i < at.heaps.size(); ++i) {
      const N own = value(at, i);
      all.sum ^= own;
      all.large += own > 1 ? 1U : 0U;
    }
    return all;
  }

  std::vector<Heaps> terms_;
  bool misere_;
};

}  // namespace takeaway::detail
