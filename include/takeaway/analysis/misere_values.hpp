// The misère Grundy value, the genus and the reduced form of any game's position. Each is the same
// whichever convention the game has.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "takeaway/game/game.hpp"
#include "takeaway/misere/misere_form.hpp"

namespace takeaway {
namespace detail {

/// What a game keeps between these questions. Once the meter has stopped, what it returns means
/// nothing.
template <class Rule, class State>
class misere_notes {
  using lazy = deferred<void, Rule>;
  using engine = engine_for<Rule, misere_play>;
  using stored = stored_form<lazy>;

 public:
  misere_notes(const Rule& rule, const settings& chosen) : engine_(rule, true, chosen) {}

  /// Whether a question has been put since they were made.
  bool mark_as_used() noexcept { return std::exchange(is_used_, true); }

  std::uint64_t value_of(const auto& played, const State& at, budget& meter) {
    const auto by_parts = [](auto& of, auto&... given) { return of.misere_value(given...); };
    if (const auto value = ask<std::uint64_t>(by_parts, at, meter)) return *value;
    const stored form = form_by_moves(played, at, meter);
    return meter.stopped() ? 0 : form.store->misere_value(form.id);
  }

  genus genus_of(const auto& played, const State& at, budget& meter) {
    const stored form = form_of(played, at, meter);
    return meter.stopped() ? genus{} : genera_.of(form, meter);
  }

  stored form_of(const auto& played, const State& at, budget& meter) {
    const auto by_parts = [](auto& of, auto&... given) { return of.misere_form(given...); };
    const auto form = ask<stored>(by_parts, at, meter);
    return form ? *form : form_by_moves(played, at, meter);
  }

  /// Where Bouton's rule holds, each heap reduces to the Nim heap of its Grundy value.
  stored form_of_nim_heaps(const auto& sizes, budget& meter) {
    std::vector<std::uint32_t> narrow;
    for (const auto& size : sizes) {
      if (clamped(size) >= heap_number_bound) meter.stop_for_memory();
      narrow.push_back(static_cast<std::uint32_t>(clamped(size)));
    }
    return nim_.form_of(narrow, meter);
  }

 private:
  template <class Reply>
  std::optional<Reply> ask(const auto& question, const State& at, budget& meter) {
    const auto inner = engine::template view<State>::read(at, engine_.term_count());
    return answer::put_to<std::optional<Reply>>(engine_, question, inner, meter);
  }

  /// For an engine that knows no parts.
  stored form_by_moves(const auto& played, const State& at, budget& meter) {
    const auto list = [&](const State& from, typename move_search<State>::visitor visit) {
      const auto moves = played.moves(from, SIZE_MAX);
      // A position is held in several forms at once while it is read, changed and sorted.
      const std::uint64_t bytes = bytes_behind(from);
      claim held;
      if (!held.add(4 * bytes + bytes_behind(moves), meter)) return;
      for (const auto& move : moves) {
        if (!meter.charge(2 * bytes) ||
            !visit(played.simplified(played.after(from, move)), unsized))
          return;
      }
    };
    const auto reduce = [&](const State& /*from*/, std::span<form_id> options) {
      return forms_.reduce({options.begin(), options.end()}, meter);
    };
    return {&forms_, search_.value_of(played.simplified(at), list, reduce, meter)};
  }

  engine engine_;
  part_solver<lazy> nim_{nim_options<lazy>};
  move_search<State> search_;
  form_store<lazy> forms_;
  genus_list<lazy> genera_;
  bool is_used_ = false;
};

/// Returns `ask(notes, position, meter)`, as one question.
template <class Rule, class Play, class Position, class Ask>
auto ask_misere_notes(const game<Rule, Play>& played, const Position& given, const Ask& ask) {
  const auto at = played.copy_of(given);
  using notes = misere_notes<Rule, std::remove_const_t<decltype(at)>>;
  return played.as_one_question([&](budget& meter) {
    std::optional<decltype(ask(std::declval<notes&>(), at, meter))> found;
    for (;;) {
      notes& kept = played.notes().template as<notes>(played.rule(), played.settings());
      const bool has_older_answers = kept.mark_as_used();
      bool is_full = false;
      static_cast<void>(played.attempt(unlimited, [&] {
        found.emplace(ask(kept, at, meter));
        return is_full = meter.stopped_by() == resource::memory;
      }));
      // Notes that fill the memory would leave none for the game's other questions.
      if (is_full) played.notes() = {};
      if (is_full && has_older_answers) continue;
      if (is_full) meter.stop_for_memory();
      return found ? std::move(*found) : typename decltype(found)::value_type{};
    }
  });
}

/// Empty unless Bouton's rule holds.
std::optional<genus> bouton_genus(const auto& played, const auto& at) {
  if (!played.obeys_bouton(at)) return std::nullopt;
  const auto totals = total_nim_heaps(played.heap_values(at));
  return nim_genus(checked_cast<std::uint64_t>(totals.sum, "a value"), totals.all_small);
}

}  // namespace detail

/// The size of the one Nim heap beside which the position is lost in misère play. It takes a search
/// for each size up to that, and so goes much further than the next two.
template <class Rule, class Play, class Position = detail::braced<game<Rule, Play>>>
std::uint64_t misere_value_of(const game<Rule, Play>& played, const Position& position) {
  return detail::ask_misere_notes(played, position, [&](auto& notes, auto& at, budget& meter) {
    const std::optional<genus> known = detail::bouton_genus(played, at);
    return known ? known->misere_value() : notes.value_of(played, at, meter);
  });
}

/// It is instant for sums of subtraction games. For other games it needs the reduced form.
template <class Rule, class Play, class Position = detail::braced<game<Rule, Play>>>
genus genus_of(const game<Rule, Play>& played, const Position& position) {
  return detail::ask_misere_notes(played, position, [&](auto& notes, auto& at, budget& meter) {
    const std::optional<genus> known = detail::bouton_genus(played, at);
    return known ? *known : notes.genus_of(played, at, meter);
  });
}

/// It reduces every position that can follow.
template <class Rule, class Play, class Position = detail::braced<game<Rule, Play>>>
auto misere_form_of(const game<Rule, Play>& played, const Position& position) {
  return detail::ask_misere_notes(played, position, [&](auto& notes, auto& at, budget& meter) {
    return detail::reduced_form<detail::deferred<void, Rule>>(
        played.obeys_bouton(at) ? notes.form_of_nim_heaps(played.heap_values(at), meter)
                                : notes.form_of(played, at, meter),
        meter);
  });
}

}  // namespace takeaway
