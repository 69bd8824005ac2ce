// A user's rule on heaps with its type erased. It keeps its facts, for heaps of up to 64 bits.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "takeaway/heaps/read_facts.hpp"

namespace takeaway::detail {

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
