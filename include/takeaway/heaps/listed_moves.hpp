// The moves of one heap under a rule that only lists them. They come in any order, and are put into
// the fixed one: smallest amount, fewest parts, smallest first part.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/base/amounts.hpp"
#include "takeaway/base/ledger.hpp"
#include "takeaway/base/move.hpp"
#include "takeaway/base/rng.hpp"
#include "takeaway/heaps/code_moves.hpp"
#include "takeaway/heaps/read_facts.hpp"

namespace takeaway::detail {

template <heap_type N>
struct listed_move {
  N amount;
  heap_parts<N> parts;

  friend bool operator==(const listed_move&, const listed_move&) = default;

  /// Negative if this one comes before the other, and 0 if they are the same.
  int compare(const N& other_amount, std::span<const N> other_parts) const {
    if (amount != other_amount) return amount < other_amount ? -1 : 1;
    if (parts.size() != other_parts.size()) return parts.size() < other_parts.size() ? -1 : 1;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i] != other_parts[i]) return parts[i] < other_parts[i] ? -1 : 1;
    }
    return 0;
  }
};

/// `list(offer)` calls `offer(amount, parts)` for each move while that returns true, and may be run
/// several times. `visit` gets them in the fixed order, each once.
///
/// Each pass keeps only a batch: the first few moves after those of the pass before. So the first
/// of a billion moves take little memory, and all of them only a few passes.
template <heap_type N>
bool in_fixed_order(function_ref<void(parts_visitor<N>)> list, budget& meter,
                    parts_visitor<N> visit) {
  using move = listed_move<N>;
  counted_array<move> kept;
  std::optional<move> done;  // the last move of the batch before
  for (std::size_t batch = 4096;; batch = 64 * std::min<std::size_t>(batch, 1 << 24)) {
    bool has_more = false;
    const auto trim = [&] {
      lean_sort(kept,
                [](const move& a, const move& b) { return a.compare(b.amount, b.parts) < 0; });
      const auto distinct =
          static_cast<std::size_t>(std::unique(kept.begin(), kept.end()) - kept.begin());
      has_more = has_more || distinct > batch;
      kept.cut_to((std::min)(distinct, batch));
    };
    list([&](const N& amount, std::span<const N> parts) {
      if (done && done->compare(amount, parts) >= 0) return true;
      if (has_more && kept[batch - 1].compare(amount, parts) <= 0) return true;
      if (!kept.push_back({amount, {parts.begin(), parts.end()}}, meter)) return false;
      if (kept.size() == 2 * batch) trim();
      return meter.charge(price::sorted_move);
    });
    if (meter.stopped()) return false;
    trim();
    for (const move& each : kept) {
      if (!visit(each.amount, std::span<const N>(each.parts))) return false;
    }
    if (!has_more) return true;
    done = std::move(kept.back());
    kept.cut_to(0);
  }
}

inline void check_within(const move_bounds& bounds, std::uint64_t amount,
                         std::span<const std::uint64_t> parts) {
  if (amount > bounds.most_taken || parts.size() > std::min<std::size_t>(bounds.most_parts, 3)) {
    raise(input_error("the rule has a move beyond its bounds(), or one that leaves over 3 heaps"));
  }
}

/// Within a rule's bounds, only the amount and the number of heaps left make a move legal. So the
/// first few heaps show its octal code, here up to the digit for `last_amount`. That means nothing
/// if the meter stopped.
template <heap_rule Rule>
octal_code code_shown_by(const Rule& rule, const move_bounds& bounds, std::uint64_t last_amount,
                         budget& meter) {
  const std::uint64_t count = saturating_sum(last_amount, 1);
  std::vector<std::uint8_t> digits(meter.can_hold(count) ? static_cast<std::size_t>(count) : 1);
  const auto note = [&](std::uint64_t amount, std::span<const std::uint64_t> parts) {
    check_within(bounds, amount, parts);
    if (amount <= last_amount)
      digits[static_cast<std::size_t>(amount)] |= static_cast<std::uint8_t>(1U << parts.size());
    return meter.charge(price::listed_move);
  };
  for (std::uint64_t heap = 1; meter.charge(price::listed_heap) && heap <= count + 2; ++heap) {
    list_moves(rule, heap, note);
  }
  return octal_code(std::move(digits));
}

template <class Rule>
class listed_moves {
  using parts_view = std::span<const std::uint64_t>;

 public:
  explicit listed_moves(Rule rule) : rule_(std::move(rule)) {}

  bool is_known_to_split() const {
    return bounds_of(rule_).value_or(move_bounds{0}).most_parts > 1;
  }

  /// With bounds, the rule's code gives the moves of heaps that are too large to list.
  template <heap_type N, class Ask>
  auto for_heap([[maybe_unused]] const N& heap, [[maybe_unused]] budget& meter, const Ask& ask) {
    if constexpr (states_bounds<Rule>) {
      constexpr std::uint64_t most_splits_listed = 4096;
      const std::optional<move_bounds> limits = bounds_of(rule_);
      const bool has_many =
          is_known_to_split() && heap > saturating_sum(most_taken(), most_splits_listed);
      if (limits && (has_many || !fits<listed_heap<Rule>>(heap))) {
        if (!coded_) coded_.emplace(code_shown_by(rule_, *limits, limits->most_taken, meter));
        if (!meter.stopped()) return ask(*coded_);
        coded_.reset();
        return decltype(ask(*this))();
      }
    }
    return ask(*this);
  }
  std::uint64_t most_taken() const {
    return bounds_of(rule_).value_or(move_bounds{unlimited}).most_taken;
  }

  /// In the rule's own order, which costs no sorting.
  bool for_each_listed(std::uint64_t heap, budget& meter, const auto& visit) const {
    return list_moves(rule_, heap, [&](std::uint64_t amount, parts_view parts) {
      return meter.charge(price::listed_move) && visit(amount, parts);
    });
  }

  template <heap_type N>
  bool has_move(const N& heap, budget& meter) const {
    return !for_each_listed(checked_cast<std::uint64_t>(heap), meter,
                            [](std::uint64_t, parts_view) { return false; });
  }

  template <heap_type N>
  bool for_each(const N& heap, budget& meter, parts_visitor<N> visit) const {
    const auto size = checked_cast<std::uint64_t>(heap);
    const auto list = [&](parts_visitor<std::uint64_t> offer) {
      std::uint64_t read = 0;
      for_each_listed(size, meter, [&](std::uint64_t amount, parts_view parts) {
        return offer(amount, parts) && ++read < meter.most_read();
      });
    };
    return in_fixed_order<std::uint64_t>(list, meter, widening(N(0), visit));
  }

  template <class Labels>
  bool for_each_wanted(std::uint64_t heap, const Labels& labels, budget& meter,
                       parts_visitor<std::uint64_t> visit) const {
    const auto list = [&](parts_visitor<std::uint64_t> offer) {
      for_each_listed(heap, meter, [&](std::uint64_t amount, parts_view parts) {
        std::uint64_t label = 0;
        for (const std::uint64_t part : parts) label = labels.join(label, labels.of(part));
        return !labels.wanted(label) || offer(amount, parts);
      });
    };
    return in_fixed_order<std::uint64_t>(list, meter, visit);
  }

  template <heap_type N>
  const char* why_illegal(const N& take, std::span<const N> given, const N& heap,
                          budget& meter) const {
    const auto size = checked_cast<std::uint64_t>(heap);
    listed_move<std::uint64_t> move{clamped(take), {}};
    for (const N& part : given) move.parts.push_back(clamped(part));
    if (move.amount == 0 && move.parts.size() < 2) return "a move must change the heap";
    if constexpr (states_legality<Rule>) {
      if (const std::optional<bool> legal =
              rule_.is_legal(size, move.amount, parts_view(move.parts))) {
        return *legal ? nullptr : "the rule does not allow it";
      }
    }
    const auto differs = [&](std::uint64_t amount, parts_view parts) {
      return move.compare(amount, parts) != 0;
    };
    return for_each_listed(size, meter, differs) ? "the rule lists no such move" : nullptr;
  }

  /// The box holds the places of the moves in the fixed order.
  template <heap_type N>
  void add_boxes(std::size_t index, const N& heap, std::vector<move_box<N>>& boxes,
                 budget& meter) const {
    std::uint64_t count = 0;
    for_each(heap, meter, [&](const N&, std::span<const N>) { return ++count != 0; });
    if (count != 0) boxes.push_back({index, N(count)});
  }

  template <heap_type N, random_source Source>
  std::optional<heap_move<N>> draw(const N& heap, const move_box<N>& box, Source& source,
                                   budget& meter) const {
    auto skipped = random_bits<std::uint64_t>(box.amount_bits(), source);
    std::optional<heap_move<N>> move;
    if (skipped >= box.count) return move;
    for_each(heap, meter, [&](const N& take, std::span<const N> parts) {
      if (skipped-- == 0) move = {box.heap, take, {parts.begin(), parts.end()}};
      return !move;
    });
    return move;
  }

 private:
  Rule rule_;
  std::optional<code_moves> coded_;
};

}  // namespace takeaway::detail
