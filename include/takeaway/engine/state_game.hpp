// The engine for a user's own impartial game. A move is the state that it leads to.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <unordered_set>
#include <utility>
#include <vector>

#include "takeaway/core/rng.hpp"
#include "takeaway/search/judges.hpp"

namespace takeaway {

/// An impartial game on any `state` that can be compared and hashed. `for_each_option(state,
/// visit)` calls `visit(next)` for each move. An optional `for_each_part(state, visit)` calls
/// `visit(part)` for each independent part, which lets normal play solve them one by one.
template <class Rule>
concept state_rule = requires(const Rule& rule, const typename Rule::state& state,
                              detail::function_ref<void(typename Rule::state)> visit) {
  rule.for_each_option(state, visit);
};

namespace detail {

template <state_rule Rule>
class state_game {
  using state = typename Rule::state;
  using state_visitor = function_ref<bool(state)>;

  static_assert(
      is_hashable<state>() && std::equality_comparable<state>,
      "takeaway: a state needs operator== and a std::hash, or must be a range or tuple of such");

  struct state_view {
    using number = std::uint64_t;
    using inner_move = state;
    using move = state;
    using owned = state;

    static state read(const state& given, std::size_t /*terms*/) { return given; }
    static state write(state found, std::size_t /*terms*/) { return found; }
    static std::uint64_t words(const state& at) { return (sizeof at + bytes_behind(at)) / 8; }
    static std::uint64_t move_bytes(const state& next) { return bytes_behind(next); }
    static std::string why_unreadable(const state& /*given*/) { return {}; }
    static state read_move(const state& given) { return given; }
    static state write_move(state found) { return found; }
    static void assign(state& to, state next) { to = std::move(next); }
  };

 public:
  template <class Position>
  using view = state_view;

  state_game(const Rule& rule, bool last_loses)
      : rule_(rule), misere_(last_loses), outcomes_(outcome_judge{last_loses}) {}

  static constexpr std::size_t term_count() noexcept { return 1; }
  static method method_for(const state& /*at*/, budget& /*meter*/) { return method::search; }
  static void simplify(state& /*at*/) {}

  std::uint64_t grundy(const state& at, budget& meter) {
    const auto expand = [this](const state& from, function_ref<void(state)> visit) {
      if constexpr (has_parts) {
        std::vector<state> parts;
        const auto collect = [&](state part) { parts.push_back(std::move(part)); };
        rule_.for_each_part(from, function_ref<void(state)>(collect));
        if (parts.size() != 1 || !(parts[0] == from)) {
          for (state& part : parts) visit(std::move(part));
          return children::parts;
        }
      }
      return rule_.for_each_option(from, visit), children::options;
    };
    return values_.solve(at, expand, meter);
  }

  outcome outcome_of(const state& at, budget& meter) {
    if (has_parts && !misere_) return loss_if(grundy(at, meter) == 0);
    const auto expand = [this](const state& from, function_ref<void(state)> visit) {
      return rule_.for_each_option(from, visit), children::options;
    };
    return outcomes_.solve(at, expand, meter);
  }

  bool for_each_winning_move(const state& at, budget& meter, state_visitor visit) {
    return outcome_of(at, meter) == outcome::loss || for_each_move(at, meter, [&](state next) {
             return outcome_of(next, meter) == outcome::win || visit(std::move(next));
           });
  }

  bool for_each_move(const state& at, budget& meter, state_visitor visit) const {
    for (auto&& next : options(at, meter)) {
      if (!visit(std::move(next))) return false;
    }
    return true;
  }

  void apply(state& at, const state& move, budget& meter) const {
    const std::vector<state> legal = options(at, meter);
    if (std::find(legal.begin(), legal.end(), move) == legal.end()) {
      raise(illegal_move("the rule does not list that state among the options"));
    }
    at = move;
  }

  template <random_source Source>
  state random_move(const state& at, Source& source, budget& meter) const {
    const std::vector<state> legal = options(at, meter);
    return legal[source.below(legal.size())];
  }

 private:
  static constexpr bool has_parts =
      requires(const Rule& rule, const state& at, function_ref<void(state)> visit) {
        rule.for_each_part(at, visit);
      };

  /// In the rule's order, each once.
  std::vector<state> options(const state& at, budget& meter) const {
    std::vector<state> listed;
    std::unordered_set<state, state_hash> seen;
    const auto collect = [&](state next) {
      meter.spend(150);
      meter.hold(listed.size() * (48 + 3 * sizeof(state) + 2 * bytes_behind(next)));
      if (seen.insert(next).second) listed.push_back(std::move(next));
    };
    rule_.for_each_option(at, function_ref<void(state)>(collect));
    return listed;
  }

  Rule rule_;
  bool misere_;
  memo_search<state, outcome_judge> outcomes_;
  memo_search<state, grundy_judge> values_;
};

}  // namespace detail
}  // namespace takeaway
