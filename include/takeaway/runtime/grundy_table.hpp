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

#include "takeaway/core/budget.hpp"
#include "takeaway/core/nimber.hpp"
#include "takeaway/grundy/generator.hpp"
#include "takeaway/grundy/period_proof.hpp"

namespace takeaway {

namespace detail {

struct table_access;

TAKEAWAY_LAZY
bool has_closed_form(const any_heap_rule& rule) {
  const auto* own = rule.as<user_rule<>>();
  return own != nullptr ? own->has_closed_form() : known_period(rule).has_value();
}

/// Throws `input_error` unless the kernel and the number of threads can be had.
inline void check_hardware(const settings& chosen) {
  if (!is_supported(chosen.kernel))
    raise(input_error("this processor cannot run the chosen kernel"));
  if (chosen.threads == 0 || chosen.threads > 256) {
    raise(input_error("threads must be from 1 to 256, not " + std::to_string(chosen.threads)));
  }
}

}  // namespace detail

/// Immutable, and so safe to share between threads.
class grundy_table {
 public:
  /// Computes the heaps 0..last_heap. Throws `limit_error` or `cancelled`; use a `grundy_builder`
  /// to keep what was done by then.
  template <heap_type H>
  grundy_table(const any_heap_rule& rule, const H& last_heap, const settings& chosen = {});

  const any_heap_rule& rule() const noexcept { return rule_; }
  std::uint64_t last_heap() const noexcept { return last_heap_; }

  /// The least period, if it is proved. The table then answers for every heap.
  const std::optional<takeaway::period>& period() const noexcept { return period_; }

  /// The memory that the values take.
  std::uint64_t bytes() const noexcept { return values_.size() * values_.width(); }

  /// Throws `input_error` for a heap that is negative, or past the table with no period.
  template <heap_type H>
  nimber_for<H> operator[](const H& heap) const {
    return nimber_for<H>(value(detail::checked_cast<detail::working_type<H>>(heap)));
  }

  /// Calls `visit` with spans of unsigned integers that hold G(0)..G(last), in order.
  template <class Visit>
  void for_each_span(std::uint64_t last, Visit visit) const {
    value(last);  // throws before anything is visited
    const std::size_t stored = std::min<std::uint64_t>(values_.size() - 1, last) + 1;
    values_.visit([&](const auto* first) { visit(std::span(first, stored)); });
    std::array<std::uint64_t, 1024> buffer{};
    for (std::uint64_t done = stored - 1; done < last;) {
      const std::size_t count = std::min<std::uint64_t>(buffer.size(), last - done);
      const std::size_t length = period_ && done >= period_->start ? period_->length : count;
      for (std::size_t i = 0; i < count; ++i) {
        buffer[i] = i < length ? value(done + 1 + i) : buffer[i - length] + period_->saltus;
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

  template <heap_type N>
  N value(const N& heap) const {
    if (heap < values_.size()) return N(values_[detail::clamped(heap)]);
    if (!period_ && heap > last_heap_) {
      detail::raise(input_error("the heap " + detail::short_decimal(heap) +
                                " is past the table, which ends at " + std::to_string(last_heap_) +
                                " with no proved period"));
    }
    return rule_.visit([&](const auto& form) -> N {
      if constexpr (requires { form.period(); }) {
        return form.grundy(heap);
      } else if constexpr (requires { form.has_closed_form(); }) {
        return N(form.grundy(detail::clamped(heap)));
      } else {
        const N past = heap - period_->start;
        const N first(values_[period_->start + detail::remainder(past, period_->length)]);
        return period_->saltus == 0 ? first : N(first + past / period_->length * period_->saltus);
      }
    });
  }

  any_heap_rule rule_;
  detail::value_store values_;
  std::optional<takeaway::period> period_;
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
        generator_(std::make_unique<detail::generator<>>(table_.rule_)) {
    detail::check_hardware(settings_);
    table_.period_ = settings_.use_period ? detail::known_period(table_.rule_) : std::nullopt;
    if (table_.values_.size() == 0) {
      budget meter(settings_);
      if (!table_.values_.reserve(1, meter)) meter.raise_if_stopped();
      table_.values_.push_back(0, meter);  // an empty heap has no move
    }
    if (seeks_period()) table_.period_ = detail::prove_period(table_.rule_, table_.values_);
    if (!table_.period_) table_.last_heap_ = table_.values_.size() - 1;
  }

  /// Makes the table reach `last_heap`. Each call may spend the whole of `max_work`.
  template <heap_type H>
  void extend_to(const H& last_heap) {
    budget meter(settings_);
    extend_to(detail::checked_cast<std::uint64_t>(last_heap), meter);
  }

  /// All that is proved so far. It may also be read from within `on_progress`.
  const grundy_table& table() & noexcept {
    if (!table_.period_) table_.last_heap_ = std::max<std::uint64_t>(table_.last_heap_, size() - 1);
    return table_;
  }
  TAKEAWAY_LAZY
  grundy_table table() && noexcept {
    return table(), std::move(table_);
  }

 private:
  friend struct detail::table_access;

  std::size_t size() const noexcept { return table_.values_.size(); }

  bool seeks_period() const noexcept {
    return settings_.use_period && !table_.period_ && detail::has_period_theorem(table_.rule_);
  }

  TAKEAWAY_LAZY
  void extend_to(std::uint64_t last_heap, budget& meter) {
    const std::size_t goal = std::min(last_heap, unlimited - 1) + 1;
    // Each look for a period costs a pass over the values, so the looks grow further apart.
    while (seeks_period() && size() < goal) {
      const std::size_t more = size() < 4096 ? 3 * size() / 4 + 63 : size() / 16;
      try {
        generator_->extend(table_.values_, std::min(goal, size() + more), meter);
      } catch (const limit_error&) {
        table_.period_ = detail::prove_period(table_.rule_, table_.values_);
        if (!table_.period_) throw;
        break;
      }
      table_.period_ = detail::prove_period(table_.rule_, table_.values_);
      if (!table_.period_) meter.spend(size() / 4);
    }
    if (!table_.period_ && !(settings_.use_period && detail::has_closed_form(table_.rule_))) {
      generator_->extend(table_.values_, goal, meter);
    }
    table_.last_heap_ = std::max(table_.last_heap_, last_heap);
  }

  grundy_table table_;
  settings settings_;
  std::unique_ptr<detail::generator<>> generator_;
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
  static const value_store& values(const grundy_table& table) noexcept { return table.values_; }

  template <heap_type N>
  static N value(const grundy_table& table, const N& heap) {
    return table.value(heap);
  }

  TAKEAWAY_LAZY
  static grundy_table make(const any_heap_rule& rule, value_store values) {
    grundy_table table(rule);
    table.values_ = std::move(values);
    return table;
  }

  TAKEAWAY_LAZY
  static void extend_to(grundy_builder& builder, std::uint64_t last_heap, budget& meter) {
    builder.extend_to(last_heap, meter);
  }

  TAKEAWAY_LAZY
  static std::uint64_t bytes(const grundy_builder& builder) noexcept {
    return builder.table_.values_.bytes() + builder.generator_->bytes();
  }
};

}  // namespace detail
}  // namespace takeaway
