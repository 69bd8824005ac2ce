// A user's rule on heaps, with its type erased, and the moves and values that follow from its list
// of moves. They come in any order, and are put into the fixed one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/heaps/code_moves.hpp"
#include "takeaway/sequence/period_proof.hpp"
#include "takeaway/sequence/sequence.hpp"

namespace takeaway::detail {

using parts_view = std::span<const std::uint64_t>;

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

inline void check_within(const move_bounds& bounds, std::uint64_t amount, parts_view parts) {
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
  const auto note = [&](std::uint64_t amount, parts_view parts) {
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
concept may_have_bounds = states_bounds<Rule> || states_amounts<Rule> || states_code<Rule>;

/// The definition: G(n) is the least value that no option of n has. It serves any rule on heaps, at
/// the cost of its moves, and proves a period from the bounds that the rule states.
template <heap_rule Rule>
class listing_generator final : public generator {
 public:
  explicit listing_generator(Rule rule) : rule_(std::move(rule)) {}

  periodicity outlook() const override {
    const std::optional<move_bounds> bounds = bounds_of(rule_);
    if (!bounds) return periodicity::unknown;
    return bounds->most_parts <= 1 ? periodicity::certain : periodicity::provable;
  }

  std::optional<period> prove_period([[maybe_unused]] const value_store& values,
                                     budget&) const override {
    if constexpr (may_have_bounds<Rule>) {
      if (const auto bounds = bounds_of(rule_)) return prove_bounded_period(*bounds, values);
    }
    return std::nullopt;
  }

  bool extend(value_store& values, std::size_t size, budget& meter) override {
    const auto note = [&](std::uint64_t /*amount*/, parts_view parts) {
      std::uint64_t value = 0;
      for (const std::uint64_t part : parts) value ^= values[static_cast<std::size_t>(part)];
      if (value >= listed_in_.size() && !listed_in_.resize(2 * value + 2, meter)) return false;
      listed_in_[static_cast<std::size_t>(value)] = listing_;
      return meter.charge(price::listed_move);
    };
    const auto is_option = [&](std::size_t value) {
      return value < listed_in_.size() && listed_in_[value] == listing_;
    };
    while (values.size() < size) {
      meter.report_heap(values.size());
      ++listing_;
      const bool solved = meter.charge(price::listed_heap) &&
                          list_moves(rule_, values.size(), note) &&
                          values.push_back(mex(is_option), meter);
      if (!solved) return false;
    }
    return true;
  }

 private:
  Rule rule_;
  // For each value, the last listing that had an option with it, so that nothing need be cleared.
  counted_array<std::uint64_t> listed_in_;
  std::uint64_t listing_ = 0;
};

/// A user's rule, for heaps of up to 64 bits. What takes long to compile is behind this, so that a
/// program with no rule of its own never pays for it.
struct erased_rule {
  using visitor = parts_visitor<std::uint64_t>;
  static constexpr bool may_be_bounded = true;

  std::optional<move_bounds> bounds;
  std::uint64_t last_listed = 0;  ///< For a rule with bounds.

  virtual ~erased_rule() = default;
  virtual bool list(std::uint64_t heap, visitor visit) const = 0;
  virtual bool list_in_order(std::uint64_t heap, parts_test<std::uint64_t> is_wanted, budget& meter,
                             visitor visit) const = 0;
  virtual owned<generator> make_generator() const = 0;

  // Each of these does nothing for a rule that lacks the fact.
  virtual void find_code(std::optional<code_moves>& found, budget& meter) const = 0;
  virtual std::optional<bool> is_legal(std::uint64_t heap, std::uint64_t amount,
                                       parts_view parts) const = 0;
  virtual std::uint64_t grundy(std::uint64_t heap) const = 0;
  virtual std::optional<bool> moves_to(std::uint64_t heap, std::uint64_t value, budget& meter,
                                       visitor visit) const = 0;
};

/// Whoever knows this type gets the two templates, which compile its test into the rule's loop.
template <heap_rule Rule>
struct typed_rule final : erased_rule {
  static constexpr bool may_be_bounded = may_have_bounds<Rule>;

  Rule rule;

  explicit typed_rule(Rule given) : rule(std::move(given)) {
    constexpr std::uint64_t most_splits = 4096;
    bounds = bounds_of(rule);
    last_listed = move_shape{bounds}.splits ? saturating_sum(bounds->most_taken, most_splits)
                                            : largest_amount / 2;
    last_listed = std::min<std::uint64_t>(last_listed, ~listed_heap<Rule>{0});
  }

  bool list(std::uint64_t heap, const auto& visit) const { return list_moves(rule, heap, visit); }
  bool list(std::uint64_t heap, visitor visit) const override { return list<>(heap, visit); }

  bool list_in_order(std::uint64_t heap, const auto& is_wanted, budget& meter,
                     visitor visit) const {
    const auto sift = [&](visitor offer) {
      list_moves(
          rule, heap,
          [=, &meter, unread = meter.most_read()](std::uint64_t amount, parts_view parts) mutable {
            return meter.charge(price::listed_move) &&
                   (!is_wanted(parts) || offer(amount, parts)) && --unread != 0;
          });
    };
    return in_fixed_order<std::uint64_t>(sift, meter, visit);
  }
  bool list_in_order(std::uint64_t heap, parts_test<std::uint64_t> is_wanted, budget& meter,
                     visitor visit) const override {
    return list_in_order<>(heap, is_wanted, meter, visit);
  }

  owned<generator> make_generator() const override {
    if constexpr (states_closed_form<Rule>)
      return {};  // it is never asked for, so it is not compiled
    else
      return owned<generator>::make<listing_generator<Rule>>(rule);
  }

  void find_code([[maybe_unused]] std::optional<code_moves>& found,
                 [[maybe_unused]] budget& meter) const override {
    if constexpr (may_have_bounds<Rule>) {
      octal_code shown = code_shown_by(rule, *bounds, bounds->most_taken, meter);
      if (!meter.stopped()) found.emplace(std::move(shown));
    }
  }

  std::optional<bool> is_legal([[maybe_unused]] std::uint64_t heap,
                               [[maybe_unused]] std::uint64_t amount,
                               [[maybe_unused]] parts_view parts) const override {
    if constexpr (states_legality<Rule>) return rule.is_legal(heap, amount, parts);
    return std::nullopt;
  }

  std::uint64_t grundy(std::uint64_t heap) const override { return closed_form(rule, heap); }

  std::optional<bool> moves_to(std::uint64_t heap, std::uint64_t value, budget& meter,
                               visitor visit) const override {
    return stated_moves_to(rule, heap, value, meter, visit);
  }
};

/// The moves of a rule that only lists them. `Held` is one of the two above. Copies share the rule.
template <class Held>
class listed_moves {
 public:
  template <class Rule>
    requires(!std::is_base_of_v<listed_moves, Rule>)
  explicit listed_moves(const Rule& rule)
      : held_(shared<const Held>::template make<typed_rule<Rule>>(rule)) {}

  /// With bounds, the rule's code gives the moves of heaps that are too large to list.
  template <heap_type N, class Ask>
  auto for_heap([[maybe_unused]] const N& heap, [[maybe_unused]] budget& meter, const Ask& ask) {
    if constexpr (Held::may_be_bounded) {
      if (held_->bounds && heap > held_->last_listed) {
        if (!coded_) held_->find_code(coded_, meter);
        return coded_ ? ask(*coded_) : decltype(ask(*this))();
      }
    }
    return ask(*this);
  }

  move_shape shape() const { return {held_->bounds}; }

  bool for_each(std::uint64_t heap, const auto& is_wanted, const std::optional<period>& /*cycle*/,
                budget& meter, parts_visitor<std::uint64_t> visit) const {
    return held_->list_in_order(heap, is_wanted, meter, visit);
  }

  /// It takes no sorting.
  TAKEAWAY_FLATTEN bool has_move(const auto& heap) const {
    return !held_->list(checked_cast<std::uint64_t>(heap), [](auto&&...) { return false; });
  }

  template <heap_type N>
  const char* why_illegal(const N& take, std::span<const N> given, const N& heap,
                          budget& meter) const {
    const auto size = checked_cast<std::uint64_t>(heap);
    listed_move<std::uint64_t> move{clamped(take), {given.begin(), given.end()}};
    if (move.amount == 0 && move.parts.size() < 2) return "a move must change the heap";
    if (const std::optional<bool> legal = held_->is_legal(size, move.amount, move.parts)) {
      return *legal ? nullptr : "the rule does not allow it";
    }
    const auto differs = [&](std::uint64_t amount, parts_view parts) {
      return meter.charge(price::listed_move) && move.compare(amount, parts) != 0;
    };
    return held_->list(size, differs) ? "the rule lists no such move" : nullptr;
  }

  /// The box holds the places of the moves in the fixed order.
  template <heap_type N>
  void add_boxes(std::size_t index, const N& heap, std::vector<move_box<N>>& boxes,
                 budget& meter) const {
    std::uint64_t count = 0;
    for_each(checked_cast<std::uint64_t>(heap), any_parts, {}, meter,
             [&](auto&&...) { return ++count != 0; });
    if (count != 0) boxes.push_back({index, N(count)});
  }

  template <heap_type N, random_source Source>
  std::optional<heap_move<N>> draw(const N& heap, const move_box<N>& box, Source& source,
                                   budget& meter) const {
    auto skipped = random_bits<std::uint64_t>(box.amount_bits(), source);
    std::optional<heap_move<N>> move;
    if (skipped >= box.count) return move;
    for_each(clamped(heap), any_parts, {}, meter, [&](std::uint64_t take, parts_view parts) {
      if (skipped-- == 0) move = {box.heap, N(take), {parts.begin(), parts.end()}};
      return !move;
    });
    return move;
  }

 protected:
  shared<const Held> held_;

 private:
  std::optional<code_moves> coded_;
};

/// It is a rule with the facts of the one that it holds, and also the class of that rule's moves.
struct user_rule : listed_moves<erased_rule> {
  using listed_moves::listed_moves;

  static std::string name() { return {}; }
  std::optional<move_bounds> bounds() const { return held_->bounds; }
  owned<generator> make_generator() const { return held_->make_generator(); }

  void for_each_move(std::uint64_t heap, move_sink take) const {
    held_->list(heap, [&](std::uint64_t amount, parts_view parts) {
      take.send(amount, parts);  // it is checked already
      return take.wants_more();
    });
  }
};

/// One that states a closed form.
struct solved_user_rule : user_rule {
  using user_rule::user_rule;

  std::uint64_t grundy(std::uint64_t heap) const { return held_->grundy(heap); }
  std::optional<bool> moves_to(std::uint64_t heap, std::uint64_t value, budget& meter,
                               parts_visitor<std::uint64_t> visit) const {
    return held_->moves_to(heap, value, meter, visit);
  }
};

}  // namespace takeaway::detail
