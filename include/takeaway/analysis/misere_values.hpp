// The misère Grundy value, the genus and the reduced form of any game's position. Each is the same
// whichever convention the game has.
#pragma once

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
template <class Game, class Rule, class State>
class misere_notes {
  using lazy = deferred<void, Rule>;
  using engine = engine_for<Rule, misere_play>;
  using stored = stored_form<lazy>;

 public:
  misere_notes(const Rule& rule, const settings& chosen) {
    answer::start(engine_, rule, true, chosen);
  }

  bool is_used = false;

  std::uint64_t value_of(const Game& played, const State& at, budget& meter) {
    if (played.obeys_bouton(at)) return bouton_genus(played, at).misere_value();
    const auto by_parts = [](auto& of, auto&... given) { return of.misere_value(given...); };
    if (const auto value = ask<std::uint64_t>(by_parts, at, meter)) return *value;
    const form_id form = form_by_moves(played, at, meter);
    return meter.stopped() ? 0 : forms_.misere_value(form);
  }

  genus genus_of(const Game& played, const State& at, budget& meter) {
    if (played.obeys_bouton(at)) return bouton_genus(played, at);
    return genera_.of(form_of(played, at, meter), meter);
  }

  /// Where Bouton's rule holds, each heap reduces to the Nim heap of its Grundy value.
  reduced_form<lazy> copy_of_form(const Game& played, const State& at, budget& meter) {
    if (!played.obeys_bouton(at)) return {form_of(played, at, meter), meter};
    std::vector<std::uint32_t> sizes;
    for (const auto& size : played.heap_values(at)) {
      if (clamped(size) >= heap_number_bound) meter.stop_for_memory();
      sizes.push_back(static_cast<std::uint32_t>(clamped(size)));
    }
    return {nim_.form_of(sizes, meter), meter};
  }

 private:
  static genus bouton_genus(const Game& played, const State& at) {
    const auto totals = total_nim_heaps(played.heap_values(at));
    const auto sum = checked_cast<std::uint64_t>(totals.sum, "a value");
    return totals.any <= 1 ? genus{sum, {sum ^ 1U, sum ^ 2U, sum}} : genus{sum, {sum, sum ^ 2U}};
  }

  template <class Reply>
  std::optional<Reply> ask(const auto& question, const State& at, budget& meter) {
    const auto inner = engine::template view<State>::read(at, engine_->term_count());
    return answer::put_to<std::optional<Reply>>(*engine_, question, inner, meter);
  }

  stored form_of(const Game& played, const State& at, budget& meter) {
    const auto by_parts = [](auto& of, auto&... given) { return of.misere_form(given...); };
    const auto form = ask<stored>(by_parts, at, meter);
    return form ? *form : stored{&forms_, form_by_moves(played, at, meter)};
  }

  /// For an engine that knows no parts.
  form_id form_by_moves(const Game& played, const State& at, budget& meter) {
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
    return search_.value_of(played.simplified(at), list, reduce, meter);
  }

  owned<engine> engine_;
  part_solver<lazy> nim_{nim_options<lazy>};
  move_search<State> search_;
  form_store<lazy> forms_;
  genus_list<lazy> genera_;
};

/// Returns `ask(notes, game, position, meter)`, as one question.
template <class Rule, class Play>
auto ask_misere_notes(const game<Rule, Play>& played, const auto& given, const auto& ask) {
  auto at = played.copy_of(given);
  using notes = misere_notes<game<Rule, Play>, Rule, decltype(at)>;
  return played.as_one_question([&](budget& meter) {
    decltype(ask(std::declval<notes&>(), played, at, meter)) found{};
    // Notes that fill the memory would leave none for the game's other questions. If it may be the
    // earlier answers that fill it, the question is put again.
    for (bool may_retry = true; may_retry;) {
      notes& kept = played.notes().template as<notes>(played.rule(), played.settings());
      may_retry = std::exchange(kept.is_used, true);
      bool is_full = false;
      static_cast<void>(played.attempt(unlimited, [&] {
        found = ask(kept, played, at, meter);
        return is_full = meter.stopped_by() == resource::memory;
      }));
      if (!is_full) return found;
      played.notes() = {};
    }
    meter.stop_for_memory();
    return found;
  });
}

}  // namespace detail

/// The size of the one Nim heap beside which the position is lost in misère play. It takes a search
/// for each size up to that, and so goes much further than the next two.
template <class Rule, class Play, class Position = detail::braced<game<Rule, Play>>>
std::uint64_t misere_value_of(const game<Rule, Play>& played, const Position& at) {
  return detail::ask_misere_notes(
      played, at, [](auto& notes, auto&... given) { return notes.value_of(given...); });
}

/// It is instant for sums of subtraction games. For other games it needs the reduced form.
template <class Rule, class Play, class Position = detail::braced<game<Rule, Play>>>
genus genus_of(const game<Rule, Play>& played, const Position& at) {
  return detail::ask_misere_notes(
      played, at, [](auto& notes, auto&... given) { return notes.genus_of(given...); });
}

/// It reduces every position that can follow.
template <class Rule, class Play, class Position = detail::braced<game<Rule, Play>>>
auto misere_form_of(const game<Rule, Play>& played, const Position& at) {
  return detail::ask_misere_notes(
      played, at, [](auto& notes, auto&... given) { return notes.copy_of_form(given...); });
}

}  // namespace takeaway
