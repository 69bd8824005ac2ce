// What keeps a plot of millions of points small.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <vector>

#include "host.hpp"

namespace web {

inline constexpr std::size_t most_listed = 50;

/// The x and y of each point, one after the other. Of the points in one cell of a fine grid it
/// keeps only the first.
class point_cloud {
 public:
  point_cloud(std::uint64_t last_x, std::uint64_t last_y)
      : across_(share_of(width, last_x + 1)), up_(share_of(height, last_y + 1)) {}

  void add(std::uint64_t x, std::uint64_t y) {
    const auto column = static_cast<std::size_t>(static_cast<double>(x) * across_);
    const auto line = static_cast<std::size_t>(static_cast<double>(y) * up_);
    if (is_filled_[column * height + line]) return;
    is_filled_[column * height + line] = true;
    points_.insert(points_.end(), {x, y});
  }

  const std::vector<std::uint64_t>& points() const { return points_; }

 private:
  static constexpr std::size_t width = 800;
  static constexpr std::size_t height = 400;

  double across_;
  double up_;
  std::vector<bool> is_filled_ = std::vector<bool>(width * height);
  std::vector<std::uint64_t> points_;
};

/// The smallest items of a set.
template <class Item>
class short_list {
 public:
  void add(const Item& item) {
    if (is_cut_ && item >= *kept_.rbegin()) return;
    kept_.insert(item);
    if (kept_.size() <= most_listed) return;
    kept_.erase(*kept_.rbegin());
    is_cut_ = true;
  }

  json as_json() const { return {{"items", kept_}, {"hasMore", is_cut_}}; }

 private:
  std::set<Item> kept_;
  bool is_cut_ = false;
};

}  // namespace web
