// A small label for each of a run of heaps, kept so that the heaps with any one label can be had as
// a bitmap.
//
// A bitmap for each label would cost as many bits a heap as there are labels. Instead there is one
// for each binary digit. The heaps with a label are the and of those, each inverted where the
// label's digit is 0. A heap outside the history counts as having the label 0.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "takeaway/base/budget.hpp"
#include "takeaway/sequence/subtraction/tile.hpp"

namespace takeaway::detail {

/// Writes the bitmap of `label` for `tiles` tiles of `depth` digits.
struct select_label {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static void run(const std::uint8_t* digits, std::size_t depth,
                                       std::size_t label, std::size_t tiles, std::uint8_t* out) {
    using part = tile_part<Width>;
    for (std::size_t at = 0; at < tiles * tile_bytes; at += sizeof(part)) {
      const std::uint8_t* row = digits + at / tile_bytes * tile_bytes * depth + at % tile_bytes;
      part differs{};
      for (std::size_t digit = 0; digit < depth; ++digit, row += tile_bytes) {
        const std::uint64_t wanted = 0 - std::uint64_t{(label >> digit) & 1U};
        TAKEAWAY_UNROLL(8)
        for (std::size_t i = 0; i < part::count; ++i) {
          typename part::vector bits;
          load(bits, row + i * Width);
          differs.part[i] |= bits ^ wanted;
        }
      }
      TAKEAWAY_UNROLL(8)
      for (std::size_t i = 0; i < part::count; ++i) store(out + at + i * Width, ~differs.part[i]);
    }
  }
};

TAKEAWAY_LAZY
class label_history {
 public:
  /// For labels of `depth` binary digits, from the tile `first` on.
  explicit label_history(std::size_t depth = 1, std::uint64_t first = 0) noexcept
      : depth_(depth), first_(first), end_(first) {}

  std::size_t depth() const noexcept { return depth_; }
  std::uint64_t end() const noexcept { return end_; }
  std::uint64_t bytes() const noexcept { return digits_.capacity(); }

  /// The rows of a tile, one for each digit from the lowest up.
  std::uint8_t* operator[](std::uint64_t tile) noexcept { return digits_.data() + offset(tile); }

  /// Makes room for the tiles below `end`, for a caller that holds `held` bytes with this history.
  [[nodiscard]] bool reserve(std::uint64_t end, std::uint64_t held, budget& meter) {
    const std::uint64_t needed = (end - first_) * depth_ * tile_bytes;
    if (needed <= bytes()) return true;
    const std::uint64_t room = (std::max)(needed, bytes() + bytes() / 8);
    if (!meter.can_hold(held - bytes() + room)) return false;
    digits_.reserve(static_cast<std::size_t>(room));
    return true;
  }

  /// Adds the tiles below `end`, with every label 0.
  void grow_to(std::uint64_t end) {
    digits_.resize(offset(end));
    end_ = end;
  }

  /// Drops the tiles below `tile`, once they are the greater part.
  void forget_before(std::uint64_t tile) noexcept {
    if (tile <= first_ + (end_ - first_) / 2) return;
    digits_.erase(digits_.begin(), digits_.begin() + static_cast<std::ptrdiff_t>(offset(tile)));
    first_ = tile;
  }

  /// Writes the bitmap of `label`, which is not 0, for `tiles` tiles from `back` tiles before the
  /// tile `from`.
  void select(std::size_t label, std::uint64_t from, std::uint64_t back, std::size_t tiles,
              std::uint8_t* out, kernel chosen) const {
    // Tiles are numbered `back` higher here, so that none is negative.
    const auto before =
        static_cast<std::size_t>(std::clamp(first_ + back, from, from + tiles) - from);
    auto upto = static_cast<std::size_t>(std::clamp(end_ + back, from, from + tiles) - from);
    if ((label >> depth_) != 0) upto = before;
    std::memset(out, 0, before * tile_bytes);
    std::memset(out + upto * tile_bytes, 0, (tiles - upto) * tile_bytes);
    if (upto == before) return;
    dispatch<select_label>(chosen, &digits_[offset(from + before - back)], depth_, label,
                           upto - before, out + before * tile_bytes);
  }

 private:
  std::size_t offset(std::uint64_t tile) const noexcept {
    return static_cast<std::size_t>(tile - first_) * depth_ * tile_bytes;
  }

  std::size_t depth_;
  std::uint64_t first_;
  std::uint64_t end_;
  std::vector<std::uint8_t> digits_;
};

}  // namespace takeaway::detail
