// Misère play on states that fall into parts, or that lie side by side.
//
// A position is its hardest part, and the sum of all the others as part_solver.hpp writes it. Those
// are small, so most of them have reduced forms, and a great many shapes share each form. The
// hardest parts are far more numerous, and are never numbered.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/misere/part_solver.hpp"
#include "takeaway/search/state_rule.hpp"

namespace takeaway::detail {

/// Once the meter has stopped, what it returns means nothing. Raises `cycle_error`.
template <state_rule Rule>
class misere_boards {
  using state = typename Rule::state;
  using parts = std::vector<state>;
  using node = std::pair<std::optional<state>, sum_key>;
  using search = move_search<node>;
  using solver = part_solver<deferred<void, Rule>>;

 public:
  explicit misere_boards(Rule rule)
      : rule_(std::move(rule)),
        small_([this](std::size_t part, budget& meter) { return options_of(part, meter); },
               [this](std::uint32_t part) { return numbered_[part].value.size; }, form_steps) {}
  misere_boards(const misere_boards&) = delete;

  template <class Terms>
  bool is_lost(const Terms& terms, sum_key beside, budget& meter) {
    std::vector<std::uint32_t> atoms;
    const auto list = [&](const node& from, typename search::visitor visit) {
      const std::optional<state>& hardest = from.first;
      const std::uint64_t size =
          hardest ? hardest_weight * count_options(rule_, *hardest, meter) : 0;
      const auto beside_hardest = [&](sum_key others, std::uint64_t their_size) {
        return visit({hardest, others}, size + their_size);
      };
      small_.keys().atoms_of(from.second, atoms);
      if (!small_.for_each_option(from.second, atoms, beside_hardest, meter) || !hardest) return;
      const std::uint64_t others_size = small_.size_of(atoms);
      const std::uint64_t whole = difficulty_of(rule_, *hardest, meter) | 1;
      for_each_option(*hardest, meter, [&](parts& left) {
        weighed next = weigh(left, from.second, meter);
        const bool stays_whole = has_parts<Rule> && left.size() == 1 && next.at.first;
        next.size +=
            stays_whole ? size - (std::min)(size, usual_move) : size * next.difficulty / whole;
        return visit(std::move(next.at), others_size + next.size);
      });
    };
    parts all = parts_of(terms);
    return outcomes_.is_lost(weigh(all, beside, meter).at, list, true, meter);
  }

  template <class Terms>
  std::uint64_t value_of(const Terms& terms, budget& meter) {
    return small_.value_by([&](sum_key beside) { return is_lost(terms, beside, meter); }, meter);
  }

  template <class Terms>
  auto form_of(const Terms& terms, budget& meter) {
    return small_.form_of(numbers_of(parts_of(terms), meter), meter);
  }

 private:
  static constexpr std::uint64_t part_price = 60;
  static constexpr std::uint64_t form_steps = 20'000'000;

  // The size of a part is so much for each of its options. A rule's difficulties may be on any
  // scale, so they only say by what share the hardest part shrinks. The moves that leave a board
  // whole all count alike, and so keep the rule's order.
  static constexpr std::uint64_t hardest_weight = 16;
  static constexpr std::uint64_t small_weight = 32;
  static constexpr std::uint64_t usual_move = 4 * hardest_weight;

  struct weighed {
    node at;
    std::uint64_t difficulty = 0;  ///< Of the hardest part.
    std::uint64_t size = 0;        ///< Of those that were added to the sum.
  };

  struct small_part {
    std::uint32_t number;
    std::uint64_t size;
  };

  void add_parts(state&& whole, parts& all) const {
    for_each_reduced_part(rule_, std::move(whole),
                          [&](state part) { all.push_back(std::move(part)); });
  }

  template <class Terms>
  parts parts_of(const Terms& terms) const {
    parts all;
    for (const state& term : terms) add_parts(state(term), all);
    return all;
  }

  /// Calls `visit(parts)` while that returns true. That may list the options of those parts, and a
  /// rule need not expect a call from within its own. So these are all listed first.
  void for_each_option(const state& at, budget& meter, function_ref<bool(parts&)> visit) const {
    std::vector<std::optional<state>> listed;  // an empty one ends each option
    std::uint64_t bytes = 0;
    for_each_option_of(rule_, at, meter, [&](std::span<state> terms) {
      for (state& term : terms) bytes += bytes_behind(*listed.emplace_back(std::move(term)));
      listed.emplace_back();
      return meter.can_hold(bytes + 2 * sizeof listed[0] * std::uint64_t{listed.size()});
    });
    parts left;
    for (std::optional<state>& term : listed) {
      if (term) add_parts(std::move(*term), left);
      if (term) continue;
      if (!meter.charge(part_price * (1 + left.size())) || !visit(left)) return;
      left.clear();
    }
  }

  /// A part that has ever been in the sum always goes there.
  weighed weigh(parts& all, sum_key beside, budget& meter) {
    weighed found{{std::nullopt, beside}};
    auto& [hardest, others] = found.at;
    for (auto&& each : all) {
      std::optional<state> part = std::move(each);
      const small_part* known = numbered_.find(*part);
      const std::uint64_t own = known != nullptr ? 0 : difficulty_of(rule_, *part, meter);
      if (known == nullptr && (!hardest || own > found.difficulty)) {
        found.difficulty = own;
        part.swap(hardest);
      }
      if (!part) continue;
      const std::uint32_t number = known != nullptr ? known->number : number_of(*part, meter);
      if (meter.stopped()) break;
      const sum_key key = small_.key_of(number, meter);
      found.size += small_.size_of(small_.keys().atoms_of(key, atoms_));
      others = small_.keys().plus(others, key, meter);
    }
    return found;
  }

  TAKEAWAY_NOINLINE std::uint32_t number_of(const state& part, budget& meter) {
    if (const small_part* known = numbered_.find(part)) return known->number;
    const auto number = static_cast<std::uint32_t>(numbered_.size());
    const std::uint64_t size = small_weight * count_options(rule_, part, meter);
    return !meter.stopped() && numbered_.store(part, {number, size}, meter) ? number : 0;
  }

  /// None if the meter stops.
  std::vector<std::uint32_t> numbers_of(const parts& all, budget& meter) {
    std::vector<std::uint32_t> numbers;
    for (const state& part : all) numbers.push_back(number_of(part, meter));
    if (meter.stopped()) numbers.clear();
    return numbers;
  }

  option_list options_of(std::size_t part, budget& meter) {
    option_list options;
    for_each_option(state(numbered_[part].at), meter,
                    [&](parts& left) { return options.add(numbers_of(left, meter), meter); });
    return options;
  }

  Rule rule_;
  memo_table<state, small_part> numbered_;
  std::vector<std::uint32_t> atoms_;
  solver small_;
  search outcomes_;
};

}  // namespace takeaway::detail
