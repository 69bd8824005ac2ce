// The forms in which a rule on heaps is held at run time: each built-in rule, and a user's rule
// with its type erased.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "takeaway/base/one_of.hpp"
#include "takeaway/heaps/infinite_subtraction.hpp"
#include "takeaway/heaps/nim.hpp"
#include "takeaway/heaps/octal.hpp"
#include "takeaway/heaps/read_facts.hpp"
#include "takeaway/heaps/subtraction.hpp"

namespace takeaway::detail {

/// A rule with no parameter is read by this name. For the others it is an example, which
/// notation.hpp knows how to read.
template <class Rule>
struct written {
  std::string_view name;
};

template <class... Rules>
struct rule_list : written<Rules>... {
  using types = type_set<Rules...>;

  constexpr rule_list(written<Rules>... lines) : written<Rules>(lines)... {}

  /// Calls `visit(written<Rule>)` for each.
  template <class Visit>
  constexpr void for_each(Visit visit) const {
    (visit(static_cast<const written<Rules>&>(*this)), ...);
  }

  template <class... Others>
  constexpr rule_list<Rules..., Others...> operator+(const rule_list<Others...>& others) const {
    return {static_cast<const written<Rules>&>(*this)...,
            static_cast<const written<Others>&>(others)...};
  }
};

inline constexpr rule_list built_in_heap_rules{
    written<nim>{"nim"},
    written<take_range>{"upto:3"},
    written<subtraction>{"sub:1,3,4"},
    written<all_but>{"allbut:2,3,7"},
    written<infinite_subtraction>{"sub:squares"},
    written<octal>{"0.77"},
    written<lasker>{"lasker"},
};

/// It keeps the rule's facts, for heaps of up to 64 bits.
class user_rule {
  using parts_view = std::span<const std::uint64_t>;

 public:
  template <heap_rule Rule>
    requires(!std::derived_from<Rule, user_rule>)
  explicit user_rule(const Rule& rule) : rule_(std::make_shared<const holder<Rule>>(rule)) {}

  static std::string name() { return {}; }
  std::optional<move_bounds> bounds() const { return rule_->bounds(); }
  void for_each_move(std::uint64_t heap, move_sink take) const { rule_->for_each_move(heap, take); }

  std::optional<bool> is_legal(std::uint64_t heap, std::uint64_t amount, parts_view parts) const {
    return rule_->is_legal(heap, amount, parts);
  }

 protected:
  struct facts {
    virtual ~facts() = default;
    virtual std::optional<move_bounds> bounds() const = 0;
    virtual void for_each_move(std::uint64_t heap, move_sink take) const = 0;
    virtual std::optional<bool> is_legal(std::uint64_t heap, std::uint64_t amount,
                                         parts_view parts) const = 0;
    virtual std::uint64_t grundy(std::uint64_t heap) const = 0;
    virtual void for_each_move_to(std::uint64_t heap, std::uint64_t value,
                                  move_sink take) const = 0;
  };

  const facts& held() const noexcept { return *rule_; }

 private:
  template <class Rule>
  struct holder final : facts {
    Rule rule;

    explicit holder(Rule given) : rule(std::move(given)) {}

    std::optional<move_bounds> bounds() const override { return bounds_of(rule); }

    void for_each_move(std::uint64_t heap, move_sink take) const override {
      list_moves(rule, heap, [&](std::uint64_t amount, parts_view parts) {
        take.forward(amount, parts);
        return take.wants_more();
      });
    }

    std::optional<bool> is_legal([[maybe_unused]] std::uint64_t heap,
                                 [[maybe_unused]] std::uint64_t amount,
                                 [[maybe_unused]] parts_view parts) const override {
      if constexpr (states_legality<Rule>) return rule.is_legal(heap, amount, parts);
      return std::nullopt;
    }

    std::uint64_t grundy([[maybe_unused]] std::uint64_t heap) const override {
      if constexpr (states_closed_form<Rule>) return closed_form(rule, heap);
      return 0;
    }

    /// All moves will do, as those to other values are passed over.
    void for_each_move_to(std::uint64_t heap, [[maybe_unused]] std::uint64_t value,
                          move_sink take) const override {
      if constexpr (states_moves_to_value<Rule>) {
        rule.for_each_move_to(heap, value, take);
      } else {
        for_each_move(heap, take);
      }
    }
  };

  std::shared_ptr<const facts> rule_;
};

/// One that states a closed form.
struct solved_user_rule : user_rule {
  using user_rule::user_rule;

  std::uint64_t grundy(std::uint64_t heap) const { return held().grundy(heap); }
  void for_each_move_to(std::uint64_t heap, std::uint64_t value, move_sink take) const {
    held().for_each_move_to(heap, value, take);
  }
};

}  // namespace takeaway::detail
