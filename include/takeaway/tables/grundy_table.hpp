// The Grundy values of the heaps 0..N under one rule.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/nimber.hpp"
#include "takeaway/tables/any_generator.hpp"

namespace takeaway {

namespace detail {
struct table_access;
}

/// Immutable, and so safe to share between threads.
class grundy_table {
 public:
  /// Computes the heaps 0..last_heap. Raises `limit_error` or `cancelled`; use a `grundy_builder`
  /// to keep what was done by then.
  template <heap_type H>
  grundy_table(const any_heap_rule& rule, const H& last_heap, const settings& chosen = {});

  const any_heap_rule& rule() const noexcept { return rule_; }
  std::uint64_t last_heap() const noexcept { return last_heap_; }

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
    const auto first_count =
        static_cast<std::size_t>(std::min<std::uint64_t>(stored() - 1, last)) + 1;
    sequence_.values.visit([&](const auto* first) { visit(std::span(first, first_count)); });
    const std::optional<takeaway::period>& cycle = period();
    std::array<std::uint64_t, 1024> buffer{};
    for (std::uint64_t done = first_count - 1; done < last;) {
      const auto count =
          static_cast<std::size_t>(std::min<std::uint64_t>(buffer.size(), last - done));
      const bool repeats = cycle && done >= cycle->start && cycle->length < count;
      const std::size_t length = repeats ? static_cast<std::size_t>(cycle->length) : count;
      for (std::size_t i = 0; i < count; ++i) {
        buffer[i] = i < length ? value(done + 1 + i) : buffer[i - length] + cycle->saltus;
      }
      visit(std::span<const std::uint64_t>(buffer.data(), count));
      done += count;
    }
  }

 private:
  friend struct detail::table_access;
  friend class grundy_builder;

  TAKEAWAY_LAZY
  explicit grundy_table(any_heap_rule rule) : rule_(std::move(rule)) {}

  std::size_t stored() const noexcept { return sequence_.values.size(); }

  template <heap_type N>
  N value(const N& heap) const {
    if (heap < stored()) return sequence_[heap];
    if (!period() && heap > last_heap_) {
      detail::raise(input_error("the heap " + short_decimal(heap) +
                                " is past the table, which ends at " + std::to_string(last_heap_) +
                                " with no proved period"));
    }
    return rule_.visit([&]<class Rule>(const Rule& form) -> N {
      if constexpr (states_closed_form<Rule>) return detail::closed_form(form, heap);
      return sequence_[heap];
    });
  }

  any_heap_rule rule_;
  detail::grundy_sequence sequence_;
  std::uint64_t last_heap_ = 0;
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
        generator_(detail::generator_of<Lazy>(table_.rule_)) {
    detail::check_hardware(settings_);
    settings_.method = &detail::by_planes<Lazy>;
    detail::grundy_sequence& sequence = table_.sequence_;
    budget meter(settings_, settings_.max_work, book_);
    sequence.fill(*generator_, 1, meter);
    meter.raise_if_stopped();
    sequence.cycle = settings_.use_period ? detail::known_period(table_.rule_) : std::nullopt;
    if (settings_.use_period && !sequence.cycle)
      sequence.cycle = generator_->prove_period(sequence.values);
    if (!sequence.cycle) table_.last_heap_ = table_.stored() - 1;
  }

  grundy_builder(grundy_builder&&) noexcept = default;
  grundy_builder& operator=(grundy_builder&&) noexcept = default;

  /// Makes the table reach `last_heap`. Each call may spend the whole of `max_work`.
  template <heap_type H>
  void extend_to(const H& last_heap) {
    budget meter(settings_, settings_.max_work, book_);
    extend_to(detail::checked_cast<std::uint64_t>(last_heap), meter);
    meter.raise_if_stopped();
  }

  /// All that is proved so far. It may also be read from within `on_progress`.
  const grundy_table& table() & noexcept {
    note_progress();
    return table_;
  }
  TAKEAWAY_LAZY
  grundy_table table() && noexcept {
    note_progress();
    return std::move(table_);
  }

 private:
  friend struct detail::table_access;

  void note_progress() noexcept {
    if (table_.period()) return;
    table_.last_heap_ = std::max<std::uint64_t>(table_.last_heap_, table_.stored() - 1);
  }

  /// False if the meter stopped.
  TAKEAWAY_LAZY
  bool extend_to(std::uint64_t last_heap, budget& meter) {
    if (!detail::check_user_facts(table_.rule_, last_heap, meter)) return false;
    detail::grundy_sequence& sequence = table_.sequence_;
    const bool reached =
        settings_.use_period
            ? detail::has_closed_form(table_.rule_) || sequence.grow(*generator_, last_heap, meter)
            : sequence.fill(*generator_, detail::saturating_sum(last_heap, 1), meter);
    if (reached) table_.last_heap_ = (std::max)(table_.last_heap_, last_heap);
    return reached;
  }

  grundy_table table_;
  settings settings_;
  detail::ledger book_;
  std::unique_ptr<detail::generator> generator_;
};

template <heap_type H>
grundy_table::grundy_table(const any_heap_rule& rule, const H& last_heap, const settings& chosen)
    : grundy_table([&] {
        grundy_builder builder(rule, chosen);
        builder.extend_to(last_heap);
        return std::move(builder).table();
      }()) {}

namespace detail {

/// The parts of tables and builders that only the library uses.
struct table_access {
  static const value_store& values(const grundy_table& table) noexcept {
    return table.sequence_.values;
  }

  TAKEAWAY_LAZY
  static grundy_table make(const any_heap_rule& rule, value_store values) {
    grundy_table table(rule);
    table.sequence_.values = std::move(values);
    return table;
  }

  /// False if the meter stopped.
  TAKEAWAY_LAZY
  static bool extend_to(grundy_builder& builder, std::uint64_t last_heap, budget& meter) {
    return builder.extend_to(last_heap, meter);
  }
};

}  // namespace detail
}  // namespace takeaway
