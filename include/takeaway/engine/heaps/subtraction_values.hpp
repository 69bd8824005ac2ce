// The values of single heaps in a subtraction game: a table, unless the set is one run.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "takeaway/core/sort.hpp"
#include "takeaway/engine/heaps/formula_values.hpp"
#include "takeaway/engine/heaps/table_values.hpp"
#include "takeaway/grundy/subtraction_generator.hpp"
#include "takeaway/rules/take_range.hpp"

namespace takeaway::detail {

template <class Amounts>
class subtraction_values : table_values<subtraction_generator<Amounts>> {
  using table = table_values<subtraction_generator<Amounts>>;

 public:
  template <class Rule>
  explicit subtraction_values(const Rule& rule) : table(rule) {
    if constexpr (std::same_as<Amounts, amount_set>) {
      const std::vector<amount_run>& runs = amounts().runs();
      if (runs.size() == 1 && !amounts().is_endless())
        range_.emplace(take_range(runs[0].least, runs[0].most));
    } else if constexpr (std::same_as<Amounts, amount_run>) {
      range_.emplace(take_range(amounts().least, amounts().most));
    }
  }

  using table::bytes;
  bool cover(std::uint64_t heap, budget& meter) { return range_ || table::cover(heap, meter); }
  std::optional<period> cycle() const { return range_ ? range_->cycle() : table::cycle(); }

  template <heap_type N>
  N operator[](const N& heap) const {
    return range_ ? (*range_)[heap] : table::operator[](heap);
  }

  /// Whether `for_each_move_to` works. Otherwise the amounts are few enough to try in turn.
  bool knows_moves_to() const { return range_ || (cycle() && cycle()->saltus != 0); }

  template <heap_type N, class Visit>
  bool for_each_move_to(const N& heap, const N& target, budget& meter, Visit visit) const {
    if (range_) return range_->for_each_move_to(heap, target, meter, visit);
    for (const N& take : takes_to_rising(heap, target, meter)) {
      const N rest = heap - take;
      if (!visit(take, std::span<const N>(&rest, rest == 0 ? 0 : 1))) return false;
    }
    return true;
  }

 private:
  const Amounts& amounts() const noexcept { return this->generator().amounts(); }

  /// With a saltus, each place in the period has any one value at most once.
  template <heap_type N>
  std::vector<N> takes_to_rising(const N& heap, const N& target, budget& meter) const {
    const period rising = *table::cycle();
    std::vector<N> takes;
    if (!meter.charge(price::tried_split * (rising.start + rising.length))) return takes;
    const std::uint64_t place = remainder(target, rising.saltus);
    for (std::uint64_t first = 0; first < rising.start + rising.length && first < heap; ++first) {
      const std::uint64_t lowest = table::operator[](first);
      if (lowest % rising.saltus != place || lowest > target) continue;
      const N rounds = (target - lowest) / rising.saltus;
      if ((first < rising.start && rounds != 0) || rounds > (heap - first) / rising.length)
        continue;
      const N take = heap - first - rounds * rising.length;
      if (take != 0 && amounts().contains(take)) takes.push_back(take);
    }
    heap_sort(takes, std::less<>());
    return takes;
  }

  std::optional<formula_values<take_range>> range_;
};

}  // namespace takeaway::detail
