// Keeps winning moves from leading into endless play.
//
// A pruned search can prove a win without meeting a cycle that the game has. A move to a lost state
// then need not bring the end nearer. Only a walk through all that can follow rules that out, and
// it would undo the pruning. So there are two guards, and each raises `cycle_error`:
//
// - The walk is made, with a small allowance and a share of the search's work. That covers small
//   games whole.
// - Where it does not finish, the states that play passes through are kept, and are searched for a
//   cycle at growing intervals. Endless play comes back to a state, so it is caught.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/search/memo_search.hpp"
#include "takeaway/search/read_options.hpp"

namespace takeaway::detail {

template <state_rule Rule>
class cycle_watch {
  using state = typename Rule::state;

 public:
  explicit cycle_watch(bool last_loses) : misere_(last_loses) {}

  std::uint64_t bytes() const noexcept {
    return whole_walk_.bytes() + played_walk_.bytes() + is_played_.bytes() + stack_bytes(played_);
  }

  /// `in_play` has a position and its winning moves, which took `work` to find. The guards use only
  /// what the budget can spare, so they never cause a refusal.
  void check(const Rule& rule, const std::vector<state>& in_play, std::uint64_t work,
             budget& meter) {
    const settings spare{.max_work = meter.work_left() / 2,
                         .max_bytes = meter.bytes_allowed() / 32};
    budget own(spare);
    allowance_ += work / 4;
    std::vector<state> parts;
    for (const state& each : in_play) {
      for_each_part_of(rule, state(each), [&](state part) { parts.push_back(std::move(part)); });
    }
    if (!all_end(rule, parts, own)) check_played(rule, parts, own);
    if (own.stopped_by() == resource::memory) forget_played();
    static_cast<void>(meter.charge((std::min)(own.work_done(), spare.max_work)));
  }

 private:
  static constexpr std::uint64_t first_allowance = 1'000'000;

  /// A state has its value once all that follows it is known to end.
  struct ending {
    using value = bool;
    using tally = bool;

    static bool start(const state& /*at*/) noexcept { return true; }
    static bool add(bool& /*tally*/, bool /*option*/) noexcept { return false; }
    static bool finish(bool /*tally*/) noexcept { return true; }
  };

  /// The parts that a search would visit: those whose values the rule does not state.
  template <class Visit>
  void for_each_part_of(const Rule& rule, state&& whole, const Visit& visit) const {
    for_each_reduced_part(rule, std::move(whole), misere_, [&](state part) {
      if (!known_value_of(rule, part, misere_)) visit(std::move(part));
    });
  }

  /// Walks from `root`, through the states that were played or through all.
  bool walk(const Rule& rule, const state& root, bool played_only, budget& meter) {
    const auto expand = [&](const state& from, const auto& visit) {
      for_each_option_of(rule, from, meter, [&](std::vector<state>& terms) {
        for (auto&& term : terms) {
          for_each_part_of(rule, std::move(term), [&](state part) {
            if (!played_only || is_played_.find(part) != nullptr) visit(std::move(part));
          });
        }
        return !meter.stopped();
      });
    };
    return (played_only ? played_walk_ : whole_walk_).solve(root, expand, meter).has_value();
  }

  bool all_end(const Rule& rule, const std::vector<state>& parts, budget& meter) {
    bool ends = true;
    meter.try_within(allowance_, [&] {
      for (const state& part : parts) {
        ends = ends && (allowance_ != 0 ? walk(rule, part, false, meter) : whole_walk_.knows(part));
      }
    });
    allowance_ -= (std::min)(allowance_, meter.work_done());
    if (meter.stopped_by() == resource::memory) whole_walk_.clear();
    meter.resume_after(resource::memory);
    return ends;
  }

  void check_played(const Rule& rule, const std::vector<state>& parts, budget& meter) {
    for (const state& part : parts) {
      if (is_played_.find(part) != nullptr) continue;
      if (!is_played_.store(part, true, meter.bytes_allowed() / 2)) return forget_played();
      played_.push_back(part);
    }
    if (++questions_ < interval_) return;
    for (; walked_ < played_.size(); ++walked_) {
      if (!walk(rule, played_[walked_], true, meter)) return;
    }
    interval_ *= 2;
    forget_played();
  }

  void forget_played() {
    empty_stack(played_);
    is_played_.clear();
    played_walk_.clear();
    walked_ = 0;
    questions_ = 0;
  }

  bool misere_;
  memo_search<state, ending> whole_walk_;
  std::uint64_t allowance_ = first_allowance;

  std::vector<state> played_;
  memo_table<state, bool> is_played_;
  memo_search<state, ending> played_walk_;
  std::size_t walked_ = 0;
  std::uint64_t questions_ = 0;
  std::uint64_t interval_ = 4;
};

}  // namespace takeaway::detail
