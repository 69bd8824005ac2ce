// The Grundy values of the heaps 0..N under a rule chosen at run time.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/handles.hpp"
#include "takeaway/base/nimber.hpp"
#include "takeaway/heaps/any_heap_rule.hpp"
#include "takeaway/heaps/tabled_values.hpp"
#include "takeaway/sequence/code_generator.hpp"
#include "takeaway/sequence/octal/plane_method.hpp"
#include "takeaway/sequence/subtraction_generator.hpp"
#include "takeaway/tables/summary.hpp"

namespace takeaway {
namespace detail {

struct stored_work;

/// Writes out a closed form, for those who ask for the table all the same.
template <states_closed_form Rule>
class formula_generator final : public generator {
 public:
  explicit formula_generator(Rule rule) : rule_(std::move(rule)) {}

  bool extend(value_store& values, std::size_t size, budget& meter) override {
    while (values.size() < size && meter.charge(price::table_entry)) {
      if (!values.push_back(closed_form(rule_, std::uint64_t{values.size()}), meter)) return false;
    }
    return values.size() == size;
  }

 private:
  Rule rule_;
};

TAKEAWAY_LAZY
owned<generator> generator_of(const any_heap_rule& rule) {
  return rule.visit([]<class Rule>(const Rule& form) {
    if constexpr (states_closed_form<Rule>)
      return owned<generator>::make<formula_generator<Rule>>(form);
    return make_generator(form);
  });
}
TAKEAWAY_COMPILED_ONCE(owned<generator> generator_of<>(const any_heap_rule&));

/// What a run-time rule states about its values.
struct value_facts {
  bool has_formula = false;
  std::optional<period> cycle = {};
  std::optional<std::uint64_t> amounts = {};  ///< How many a subtraction game has, or `unlimited`.
  std::optional<octal_code> code = {};

  /// The amounts that split a heap. For a rule that may split and is no finite code, it is {0, 1}:
  /// with amounts of both parities, no mask counts the heap's parity, which is right for any rule.
  TAKEAWAY_LAZY
  std::vector<std::size_t> splits() const {
    if (code && code->tail().empty()) return sparse_space(*code).splits;
    return amounts ? std::vector<std::size_t>{} : std::vector<std::size_t>{0, 1};
  }
};

TAKEAWAY_LAZY
value_facts facts_of(const any_heap_rule& rule) {
  return rule.visit([]<class Rule>(const Rule& form) {
    value_facts facts{states_closed_form<Rule>, stated_period(form)};
    if constexpr (states_amounts<Rule>) {
      facts.amounts = bounds_of(form) ? form.amounts().count_up_to(unlimited) : unlimited;
    } else if constexpr (states_code<Rule>) {
      facts.code = form.code();
    }
    return facts;
  });
}

/// Fills `batch` with the values from heap `first` on: by the rule's formula, or else by the period
/// of `held`, which has begun by then.
TAKEAWAY_LAZY
void work_out(const any_heap_rule& rule, const grundy_sequence& held, std::uint64_t first,
              std::span<std::uint64_t> batch) {
  const bool has_formula = rule.visit([=]<class Rule>(const Rule& form) {
    if constexpr (states_closed_form<Rule>) {
      const period cycle = stated_period(form).value_or(period{0, unlimited});
      // Later values come from some rounds before, far enough not to wait for each other.
      const std::uint64_t rounds = cycle.length < 8 ? 16 : 1;
      const std::uint64_t back = first >= cycle.start ? rounds * cycle.length : unlimited;
      const std::uint64_t rise = rounds * cycle.saltus;
      std::uint64_t* each = batch.data();
      std::uint64_t* const end = each + batch.size();
      for (std::uint64_t i = 0; i < back && each != end; ++i)
        *each++ = closed_form(form, first + i);
      for (; each != end; ++each) *each = *(each - back) + rise;
    }
    return states_closed_form<Rule>;
  });
  if (has_formula) return;
  held.values.visit([=, cycle = *held.cycle](const auto* value) {
    std::uint64_t place = cycle.fold(first);
    std::uint64_t rise = (first - cycle.start) / cycle.length * cycle.saltus;
    for (std::uint64_t& each : batch) {
      each = value[static_cast<std::size_t>(place)] + rise;
      if (++place < cycle.start + cycle.length) continue;
      place = cycle.start;
      rise += cycle.saltus;
    }
  });
}

/// Calls `visit` with the values from heap `first` on, and returns how many. They are all that are
/// stored, or else a batch that is worked out, and end at `last` if not before.
template <class Visit>
std::size_t read_span(const any_heap_rule& rule, const grundy_sequence& held, std::uint64_t first,
                      std::uint64_t last, Visit& visit) {
  std::array<std::uint64_t, 2048> batch;
  const bool is_stored = first < held.values.size();
  const std::uint64_t most = is_stored ? held.values.size() - first : batch.size();
  const auto count = static_cast<std::size_t>((std::min)(most - 1, last - first)) + 1;
  if (is_stored) {
    held.values.visit([&](const auto* value) { visit(std::span(value + first, count)); });
  } else {
    work_out<deferred<void, Visit>>(rule, held, first, {batch.data(), count});
    visit(std::span<const std::uint64_t>(batch.data(), count));
  }
  return count;
}

}  // namespace detail

/// Immutable, and so safe to share between threads.
class grundy_table {
 public:
  /// Computes the heaps 0..last_heap. Raises `limit_error` or `cancelled`; use a `grundy_builder`
  /// to keep what was done by then.
  template <heap_type H>
  grundy_table(const any_heap_rule& rule, const H& last_heap, const settings& chosen = {});

  const any_heap_rule& rule() const noexcept { return rule_; }
  std::uint64_t last_heap() const noexcept {
    return std::max<std::uint64_t>(last_heap_, stored() - 1);
  }

  /// The least period, if it is proved. The table then answers for every heap.
  const std::optional<takeaway::period>& period() const noexcept { return sequence_.cycle; }

  /// The memory that the values take.
  std::uint64_t bytes() const noexcept {
    return std::uint64_t{stored()} * sequence_.values.width();
  }

  /// Raises `input_error` for a heap that is negative, or past the table with no period.
  template <heap_type H>
  nimber_for<H> operator[](const H& heap) const {
    return nimber_for<H>(value(detail::checked_cast<detail::working_type<H>>(heap)));
  }

  /// Calls `visit` with spans of unsigned integers that hold G(0)..G(last), in order.
  template <class Visit>
  void for_each_span(std::uint64_t last, Visit visit) const {
    value(last);  // raises before anything is visited
    for (std::uint64_t done = 0; done <= last;)
      done += detail::read_span(rule_, sequence_, done, last, visit);
  }

 private:
  friend struct detail::stored_work;
  friend class grundy_builder;

  TAKEAWAY_LAZY
  explicit grundy_table(any_heap_rule rule) : rule_(std::move(rule)) {}

  std::size_t stored() const noexcept { return sequence_.values.size(); }

  template <heap_type N>
  N value(const N& heap) const {
    if (heap < stored()) return sequence_[heap];
    if (!period() && heap > last_heap_) {
      detail::raise(input_error("the heap " + detail::short_decimal(heap) +
                                " is past the table, which ends at " + std::to_string(last_heap()) +
                                " with no proved period"));
    }
    return rule_.visit([&]<class Rule>(const Rule& form) -> N {
      if constexpr (states_closed_form<Rule>) return detail::closed_form(form, heap);
      return sequence_[heap];
    });
  }

  any_heap_rule rule_;
  detail::grundy_sequence sequence_;
  std::uint64_t last_heap_ = 0;  // that was asked for, where a period or a formula gives it
};

/// Grows a table. It keeps every value that it has proved, also when a limit or a cancellation
/// stops it, and can go on from there.
class grundy_builder {
 public:
  TAKEAWAY_LAZY
  explicit grundy_builder(const any_heap_rule& rule, settings chosen = {})
      : grundy_builder(grundy_table(rule), std::move(chosen)) {}

  /// Goes on from `table`. Move it in to save a copy.
  TAKEAWAY_LAZY
  explicit grundy_builder(grundy_table table, settings chosen = {})
      : table_(std::move(table)),
        settings_(std::move(chosen)),
        checks_(table_.rule_),
        generator_(detail::generator_of<Lazy>(table_.rule_)) {
    detail::check_hardware(settings_);
    settings_.method = &detail::by_planes<Lazy>;
    detail::grundy_sequence& sequence = table_.sequence_;
    budget meter(settings_, settings_.max_work, book_);
    sequence.fill(*generator_, 1, meter);
    meter.raise_if_stopped();
    const detail::value_facts facts = detail::facts_of<Lazy>(table_.rule_);
    has_formula_ = facts.has_formula;
    sequence.cycle.reset();
    if (settings_.use_period) {
      sequence.cycle = facts.cycle ? facts.cycle : generator_->prove_period(sequence.values, meter);
    }
    if (sequence.cycle) checks_.up_to(unlimited);
    if (!sequence.cycle) table_.last_heap_ = 0;
  }

  /// Makes the table reach `last_heap`. Each call may spend the whole of `max_work`.
  template <heap_type H>
  void extend_to(const H& last_heap) {
    const auto last = detail::checked_cast<std::uint64_t>(last_heap);
    budget meter(settings_, settings_.max_work, book_);
    checks_.up_to(last);
    detail::grundy_sequence& sequence = table_.sequence_;
    const bool reached =
        (settings_.use_period ? has_formula_ || sequence.grow(*generator_, last, meter)
                              : sequence.fill(*generator_, detail::saturating_sum(last, 1), meter));
    if (sequence.cycle) checks_.up_to(unlimited);  // as the table now answers for every heap
    if (reached) table_.last_heap_ = (std::max)(table_.last_heap_, last);
    meter.raise_if_stopped();
  }

  /// All that is proved so far. It may also be read from within `on_progress`.
  const grundy_table& table() & noexcept { return table_; }
  TAKEAWAY_LAZY
  grundy_table table() && noexcept {
    return std::move(table_);
  }

 private:
  grundy_table table_;
  settings settings_;
  detail::ledger book_;
  detail::fact_checks checks_;
  detail::owned<detail::generator> generator_;
  bool has_formula_ = false;
};

template <heap_type H>
grundy_table::grundy_table(const any_heap_rule& rule, const H& last_heap, const settings& chosen)
    : grundy_table([&] {
        grundy_builder builder(rule, chosen);
        builder.extend_to(last_heap);
        return std::move(builder).table();
      }()) {}

namespace detail {

/// `for_each_span` at a price, as a period lets a small table stand for very many heaps.
/// Raises as soon as the meter stops.
template <class Visit>
void read_table(const grundy_table& table, std::uint64_t last, budget& meter, Visit visit) {
  constexpr std::uint64_t price_of_value = 2;
  std::uint64_t done = 0;
  table.for_each_span(last, [&](auto values) {
    // The first span has all the values that are stored, which are free.
    const bool goes_on =
        done == 0 ? meter.can_afford(saturating_product(last - (values.size() - 1), price_of_value))
                  : meter.charge(price_of_value * values.size());
    if (!goes_on) meter.raise_if_stopped();
    visit(values);
    meter.report_heap(done += values.size());
  });
}

}  // namespace detail

/// h = h * 1000003 + G(n) in 64 bits, from h = 0, over the heaps 0..last.
TAKEAWAY_LAZY
std::uint64_t checksum(const grundy_table& table, std::uint64_t last, const settings& chosen = {}) {
  budget meter(chosen);
  const kernel best = detail::resolve(kernel::automatic);
  std::uint64_t sum = 0;
  detail::read_table(table, last, meter,
                     [&](auto values) { sum = detail::add_to_checksum(sum, values, best); });
  return sum;
}

TAKEAWAY_LAZY
statistics statistics_of(const grundy_table& table, std::uint64_t last,
                         const settings& chosen = {}) {
  budget meter(chosen);
  const std::vector<std::size_t> splits = detail::facts_of<Lazy>(table.rule()).splits();
  detail::value_tally<Lazy> tally;
  detail::read_table(table, last, meter,
                     [&](auto values) { tally.add(values, !splits.empty(), meter); });
  return tally.summary(splits);
}

}  // namespace takeaway
