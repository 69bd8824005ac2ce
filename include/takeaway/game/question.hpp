// The budgets of a game's questions: each has its own, unless a task makes many share one.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "takeaway/base/budget.hpp"

namespace takeaway::detail {

template <class Task, class... Arguments>
concept returns_a_value = !std::is_void_v<std::invoke_result_t<Task, Arguments...>>;

/// The part of a `game` that depends on no rule.
class questions {
 public:
  const takeaway::settings& settings() const noexcept { return settings_; }

  /// Raises or lowers the limits, and keeps what is computed so far.
  void set_limits(std::uint64_t max_work, std::uint64_t max_bytes) noexcept {
    settings_.max_work = max_work;
    settings_.max_bytes = max_bytes;
    is_hurried_ = false;
  }

  /// Calls `question()`, which asks this game something or lets a strategy move in it, with at most
  /// `steps` of work. A limit or a cancellation gives a refusal, and raises nothing: from then on
  /// the game gives `question` empty answers at once. What was learnt is kept for the next attempt.
  /// Within a task, running out of these steps or of memory does not stop the task.
  template <returns_a_value Question>
  result<std::invoke_result_t<Question>> attempt(std::uint64_t steps, Question question) const {
    const scope shared(*this, steps, true);
    budget& meter = *sharing_.meter;
    const bool had_stopped = meter.stopped();
    std::optional<result<std::invoke_result_t<Question>>> reply;
    const auto refuse = [&] { reply.emplace(refusal{meter.why_stopped(), meter.stopped_by()}); };
    if (had_stopped) refuse();
    meter.try_within(steps, [&] {
      reply.emplace(question());
      if (meter.stopped()) refuse();
    });
    if (!had_stopped) meter.resume_after(resource::memory);
    return std::move(*reply);
  }

  /// Calls `task(meter)`. Its own work and all that it asks this game count as one question.
  template <returns_a_value<budget&> Task>
  auto as_one_question(Task task) const {
    const scope shared(*this, settings_.max_work, sharing_.is_attempt);
    auto found = task(*sharing_.meter);
    if (!sharing_.is_attempt) sharing_.meter->raise_if_stopped();
    return found;
  }

  /// Returns `plan()`, as one question. If that meets a limit it returns `guess(steps)`, which is
  /// given a moment's steps, and later plans get no more either. Inside `attempt` it only plans.
  /// Within a task, the plan leaves a moment for the guess, and as much for the rest of the task.
  template <class Plan, class Guess>
  auto plan_or_guess(Plan plan, Guess guess) const {
    if (sharing_.is_attempt) return plan();
    std::uint64_t steps = is_shared() ? sharing_.meter->work_left() : settings_.max_work;
    const auto moment = std::min<std::uint64_t>(steps / (is_shared() ? 4 : 2), 10'000'000);
    if (is_shared()) steps -= 2 * moment;
    auto planned = attempt(is_hurried_ ? moment : steps, std::move(plan));
    if (planned) return *std::move(planned);
    if (!planned.why().spent) raise(cancelled());
    is_hurried_ = true;
    return guess(moment);
  }

 protected:
  explicit questions(takeaway::settings chosen) noexcept : settings_(std::move(chosen)) {}

  bool is_shared() const noexcept { return sharing_.meter != nullptr; }

  /// For a question within a task, whose only work is `price`. False if the answer is to be empty.
  bool pay(std::uint64_t price) const {
    if (sharing_.meter->charge(price)) return true;
    if (!sharing_.is_attempt) sharing_.meter->raise_if_stopped();
    return false;
  }

  /// Returns `answer(meter)`, after charging `price`. If the meter stops that is raised, or within
  /// an attempt the answer is empty.
  template <class Answer>
  auto ask(std::uint64_t price, const Answer& answer) const {
    using reply = std::invoke_result_t<Answer, budget&>;
    budget own(settings_, settings_.max_work, book_);
    budget& meter = is_shared() ? *sharing_.meter : own;
    meter.read_at_most(unlimited);
    reply found = meter.charge(price) ? answer(meter) : reply{};
    if (meter.stopped()) [[unlikely]] {
      if (!sharing_.is_attempt) meter.raise_if_stopped();
      found = reply{};
    }
    return found;
  }

 private:
  struct sharing {
    budget* meter = nullptr;
    bool is_attempt = false;
  };

  /// For as long as it lives, all questions share one budget: that of the outer task, or a new one.
  struct scope {
    sharing& current;
    sharing outer = current;
    budget own;

    scope(const questions& asked, std::uint64_t steps, bool is_attempt)
        : current(asked.sharing_), own(asked.settings_, steps, asked.book_) {
      current = {outer.meter != nullptr ? outer.meter : &own, is_attempt};
    }
    ~scope() { current = outer; }
  };

  takeaway::settings settings_;
  mutable sharing sharing_;
  mutable ledger book_;
  mutable bool is_hurried_ = false;  // whether a plan has met a limit
};

}  // namespace takeaway::detail
