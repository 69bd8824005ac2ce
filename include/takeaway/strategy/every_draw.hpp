// A source of chance that answers a strategy's draws in every possible way, one run each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/base/rng.hpp"

namespace takeaway::detail {

/// Once the meter has stopped it draws at random, so that a strategy that draws until it is content
/// comes to an end.
TAKEAWAY_LAZY
class every_draw {
 public:
  static constexpr bool is_exhaustive = true;

  explicit every_draw(budget& meter) : meter_(&meter) {}

  std::uint64_t below(std::uint64_t bound) {
    if (bound == 0 || !meter_->can_afford(bound) || !can_draw()) return spare_.below(bound);
    return next({.ways = bound}).taken;
  }

  bool chance(std::uint64_t times, std::uint64_t out_of) {
    if (times == 0 || times >= out_of) return times != 0;
    if (!can_draw()) return spare_.chance(times, out_of);
    return next({.ways = 2, .times = times, .out_of = out_of}).taken == 0;
  }

  /// The result of `make()`, made only in the first run that comes this way.
  template <class Make>
  const auto& remember(Make make) {
    using kept = decltype(make());
    if (meter_->stopped()) path_.resize(depth_);  // its draws no longer follow the path
    const std::size_t at = depth_;
    if (!next({}).kept) path_[at].kept = std::make_shared<kept>(make());
    return *static_cast<const kept*>(path_[at].kept.get());
  }

  template <class Number>
  Number probability_of_run() const {
    Number probability = 1;
    for (const draw& each : path_) {
      if (each.out_of == 0) {
        probability /= static_cast<Number>(each.ways);
      } else {
        probability *= static_cast<Number>(each.taken == 0 ? each.times : each.out_of - each.times);
        probability /= static_cast<Number>(each.out_of);
      }
    }
    return probability;
  }

  /// False once every run is done.
  bool start_next_run() {
    while (!path_.empty() && ++path_.back().taken == path_.back().ways) path_.pop_back();
    depth_ = 0;
    return !path_.empty();
  }

 private:
  struct draw {
    std::uint64_t ways = 1;
    std::uint64_t times = 0;
    std::uint64_t out_of = 0;  // 0 if the ways are equally likely
    std::uint64_t taken = 0;
    std::shared_ptr<const void> kept = nullptr;
  };

  /// Each draw is charged, as a strategy that draws until it is content has runs of any length.
  bool can_draw() {
    constexpr std::uint64_t price_of_draw = 10;
    return meter_->charge(price_of_draw) &&
           meter_->can_hold(std::uint64_t{depth_} * 2 * sizeof(draw));
  }

  draw& next(draw fresh) {
    if (depth_ == path_.size()) path_.push_back(std::move(fresh));
    return path_[depth_++];
  }

  budget* meter_;
  std::vector<draw> path_;
  std::size_t depth_ = 0;
  rng spare_{0};
};

}  // namespace takeaway::detail
