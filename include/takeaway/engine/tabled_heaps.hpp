#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "takeaway/engine/coded_heaps.hpp"
#include "takeaway/engine/option_scan.hpp"
#include "takeaway/runtime/grundy_table.hpp"

namespace takeaway::detail {

/// Single heaps of any rule: by its closed form if it has one, and else by a table that grows on
/// demand and answers for every heap once its period is proved.
TAKEAWAY_LAZY
class tabled_heaps {
 public:
  tabled_heaps(const any_heap_rule& rule, const settings& chosen) : builder_(rule, chosen) {}

  const any_heap_rule& rule() noexcept { return table().rule(); }
  const grundy_table& table() noexcept { return builder_.table(); }
  bool is_nim() noexcept { return rule().template as<nim>() != nullptr; }
  std::uint64_t bytes() const noexcept { return table_access::bytes(builder_); }

  /// Makes the values up to `heap` known. `unlimited` stands for any larger heap.
  void cover(std::uint64_t heap, budget& meter) {
    const std::uint64_t last = table().last_heap();
    if (heap <= last || table().period()) return;
    // A little more than asked keeps a run of ever larger questions linear.
    try {
      table_access::extend_to(builder_, std::max(heap, last + std::min(last / 16, ~last)), meter);
    } catch (const limit_error&) {
      if (heap > table().last_heap()) throw;
    }
  }

  template <heap_type N>
  N value(const N& heap) {
    return table_access::value(table(), heap);
  }

  /// Whether the condition of bouton.hpp holds for the heaps up to `heap`.
  bool obeys_bouton(std::uint64_t heap, budget& meter) {
    if (is_subtraction_game(rule())) return true;
    const auto* code = rule().template as<octal>();
    if (rule().template as<lasker>() != nullptr || (code != nullptr && code->most_parts() > 1)) {
      return false;
    }
    for (; bouton_checked_ <= heap && !bouton_failed_; ++bouton_checked_) {
      cover(bouton_checked_, meter);
      const auto& cycle = table().period();
      if (cycle && bouton_checked_ > cycle->start + cycle->length + code->head().size()) {
        return true;
      }
      bouton_failed_ = breaks_bouton(bouton_checked_, meter);
    }
    return !bouton_failed_ || heap < bouton_checked_ - 1;
  }

  template <heap_type N>
  bool for_each_move(const N& heap, budget& meter, option_visitor<N> visit) {
    return rule().visit([&]<class Rule>(const Rule& form) {
      if constexpr (coded_rule<Rule>) {
        return for_each_coded_move(form, heap, visit);
      } else {
        for (const auto& move : sorted_moves(form, checked_cast<std::uint64_t>(heap), meter)) {
          if (!visit(N(move[0]), std::vector<N>(move.begin() + 1, move.end()))) return false;
        }
        return true;
      }
    });
  }

  template <heap_type N>
  bool for_each_move_to(const N& heap, const N& target, budget& meter, option_visitor<N> visit) {
    return rule().visit([&]<class Rule>(const Rule& form) {
      if constexpr (requires { form.period(); }) {
        return form.for_each_move_to(heap, target, visit);
      } else {
        if constexpr (std::is_same_v<Rule, all_but>) {
          if (table().period()) return for_each_rising_move_to(form, heap, target, meter, visit);
        }
        const value_labels labels{table(), clamped(target)};
        return bit_length(target) > 64 ||
               for_each_move_by_label(rule(), heap, labels, meter, visit);
      }
    });
  }

  template <heap_type N>
  void check_move(const N& heap, const N& take, std::vector<N> parts, budget& meter) {
    rule().visit([&]<class Rule>(const Rule& form) {
      if constexpr (coded_rule<Rule>) {
        check_coded_move(form, heap, take, parts);
      } else {
        std::sort(parts.begin(), parts.end());
        const auto differs = [&](const N& amount, std::span<const N> left) {
          return amount != take ||
                 !std::equal(left.begin(), left.end(), parts.begin(), parts.end());
        };
        if (for_each_move<N>(heap, meter, differs)) {
          reject_move(form.name(), heap, take, "it lists no such move");
        }
      }
    });
  }

  template <heap_type N>
  void add_boxes(std::size_t index, const N& heap, std::vector<move_box<N>>& boxes, budget& meter) {
    rule().visit([&]<class Rule>(const Rule& form) {
      if constexpr (coded_rule<Rule>) {
        add_coded_boxes(form, index, heap, boxes);
      } else if (const auto moves = sorted_moves(form, checked_cast<std::uint64_t>(heap), meter);
                 !moves.empty()) {
        boxes.push_back({index, 0, {0, N(moves.size())}});
      }
    });
  }

  template <heap_type N, random_source Source>
  std::optional<heap_move<N>> draw(const N& heap, const move_box<N>& box, Source& source,
                                   budget& meter) {
    return rule().visit([&]<class Rule>(const Rule& form) -> std::optional<heap_move<N>> {
      if constexpr (coded_rule<Rule>) {
        return draw_coded_move(form, heap, box, source);
      } else {
        const auto index = random_bits<std::uint64_t>(box.amount_bits(), source);
        if (index >= box.amounts.count) return std::nullopt;
        const auto move = sorted_moves(form, clamped(heap), meter)[index];
        return heap_move<N>{box.heap, N(move[0]), std::vector<N>(move.begin() + 1, move.end())};
      }
    });
  }

 private:
  struct value_labels {
    const grundy_table& table;
    std::uint64_t target;

    std::uint64_t of(std::uint64_t heap) const { return table_access::value(table, heap); }
    static std::uint64_t join(std::uint64_t a, std::uint64_t b) noexcept { return a ^ b; }
    bool wanted(std::uint64_t value) const noexcept { return value == target; }
    const std::optional<period>& cycle() const noexcept { return table.period(); }
  };

  bool breaks_bouton(std::uint64_t heap, budget& meter) {
    bool splits = false;
    bool moves = false;
    bool reaches_one = false;
    meter.spend(20);
    send_moves(rule(), heap, [&](std::uint64_t /*amount*/, std::span<const std::uint64_t> parts) {
      meter.spend(10);
      moves = true;
      splits = splits || parts.size() > 1;
      reaches_one = reaches_one || (parts.size() == 1 && value(parts[0]) == 1);
    });
    return splits || (value(heap) == 0 && moves && !reaches_one);
  }

  /// With a saltus, each place in the period has any one value at most once.
  template <heap_type N>
  bool for_each_rising_move_to(const all_but& form, const N& heap, const N& target, budget& meter,
                               option_visitor<N> visit) {
    const period cycle = *table().period();
    meter.spend(5 * (cycle.start + cycle.length));
    const std::uint64_t place = remainder(target, cycle.saltus);
    std::vector<N> takes;
    for (std::uint64_t first = 0; first < cycle.start + cycle.length && first < heap; ++first) {
      const std::uint64_t lowest = value(first);
      if (lowest % cycle.saltus != place || lowest > target) continue;
      const N rounds = (target - lowest) / cycle.saltus;
      if ((first < cycle.start && rounds != 0) || rounds > (heap - first) / cycle.length) continue;
      takes.push_back(heap - first - rounds * cycle.length);
    }
    std::sort(takes.begin(), takes.end());
    return std::all_of(takes.begin(), takes.end(), [&](const N& take) {
      return form.digit(take) == 0 || visit(take, plain_move(0, heap, take).left);
    });
  }

  grundy_builder builder_;
  std::uint64_t bouton_checked_ = 0;  // the heaps below this are checked
  bool bouton_failed_ = false;        // whether the last of them breaks the condition
};

}  // namespace takeaway::detail
