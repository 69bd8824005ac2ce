// The budgets of a game's questions: each has its own, unless a task makes many share one.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/errors.hpp"

namespace takeaway::detail {

class questions {
 public:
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
  auto ask(const settings& chosen, std::uint64_t price, Answer answer) {
    using reply = std::invoke_result_t<Answer&, budget&>;
    budget own(chosen, chosen.max_work, book_);
    budget& meter = is_shared() ? *sharing_.meter : own;
    meter.read_at_most(unlimited);
    reply found = meter.charge(price) ? answer(meter) : reply{};
    if (meter.stopped()) [[unlikely]] {
      if (!sharing_.is_attempt) meter.raise_if_stopped();
      found = reply{};
    }
    return found;
  }

  /// For `game::as_one_question`. Within another task or an attempt, it goes on with that budget.
  template <class Task>
  auto share(const settings& chosen, Task& task) {
    budget own(chosen, chosen.max_work, book_);
    const scope shared(*this, {is_shared() ? sharing_.meter : &own, sharing_.is_attempt});
    auto found = task(*sharing_.meter);
    if (!sharing_.is_attempt) sharing_.meter->raise_if_stopped();
    return found;
  }

  /// For `game::attempt`. Within a task, it spends a share of that budget, and running out of the
  /// share or of memory does not stop the task.
  template <class Question>
  auto attempt(const settings& chosen, std::uint64_t steps, Question& question) {
    budget own(chosen, steps, book_);
    const scope shared(*this, {is_shared() ? sharing_.meter : &own, true});
    budget& meter = *sharing_.meter;
    const bool had_stopped = meter.stopped();
    std::optional<result<std::invoke_result_t<Question&>>> reply;
    const auto refuse = [&] { reply.emplace(refusal{meter.why_stopped(), meter.stopped_by()}); };
    if (had_stopped) refuse();
    meter.try_within(steps, [&] {
      reply.emplace(question());
      if (meter.stopped()) refuse();
    });
    if (!had_stopped) meter.resume_after(resource::memory);
    return std::move(*reply);
  }

  /// For `game::plan_or_guess`. Within a task, the plan leaves a moment for the guess, and as much
  /// for the rest of the task.
  template <class Plan, class Guess>
  auto plan_or_guess(const settings& chosen, Plan& plan, Guess& guess) {
    if (sharing_.is_attempt) return plan();
    std::uint64_t steps = is_shared() ? sharing_.meter->work_left() : chosen.max_work;
    const auto moment = std::min<std::uint64_t>(steps / (is_shared() ? 4 : 2), 10'000'000);
    if (is_shared()) steps -= 2 * moment;
    auto planned = attempt(chosen, is_hurried ? moment : steps, plan);
    if (planned) return *std::move(planned);
    if (!planned.why().spent) raise(cancelled());
    is_hurried = true;
    return guess(moment);
  }

  bool is_hurried = false;  ///< Whether a plan has met a limit.

 private:
  struct sharing {
    budget* meter = nullptr;
    bool is_attempt = false;
  };

  /// Sets the sharing for as long as it lives.
  struct scope {
    questions& owner;
    sharing outer;

    scope(questions& asked, sharing inner)
        : owner(asked), outer(std::exchange(asked.sharing_, inner)) {}
    ~scope() { owner.sharing_ = outer; }
  };

  sharing sharing_;
  ledger book_;
};

}  // namespace takeaway::detail
