// Grundy values of any subtraction set, one value at a time.
//
// A heap has the value v when it has no smaller one, and no amount leads from it to a heap of value
// v. So the heaps of value v are the layer (layer_sieve.hpp) that is left when those of smaller
// values are blocked. Each amount then costs one bit operation a heap for each value.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "takeaway/sequence/subtraction/layer_sieve.hpp"
#include "takeaway/sequence/value_store.hpp"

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

/// A small label for each of a run of heaps, kept so that the heaps with any one label can be had
/// as a bitmap.
///
/// A bitmap for each label would cost as many bits a heap as there are labels. Instead there is one
/// for each binary digit. The heaps with a label are the and of those, each inverted where the
/// label's digit is 0. A heap outside the history counts as having the label 0.
TAKEAWAY_LAZY
class label_history {
 public:
  /// Starts again, with labels of `depth` binary digits, from the tile `first` on.
  void restart(std::size_t depth, std::uint64_t first) noexcept {
    depth_ = depth;
    first_ = end_ = first;
    digits_.cut_to(0);
  }

  std::size_t depth() const noexcept { return depth_; }
  std::uint64_t end() const noexcept { return end_; }

  /// Adds a tile, and returns its rows, one for each digit from the lowest up. Null if the meter
  /// stopped.
  std::uint8_t* add_tile(budget& meter) {
    if (!digits_.resize(offset(end_ + 1), meter)) return nullptr;
    return &digits_[offset(end_++)];
  }

  /// Drops the tiles below `tile`, once they are the greater part.
  void forget_before(std::uint64_t tile) noexcept {
    if (tile <= first_ + (end_ - first_) / 2) return;
    const std::size_t kept = digits_.size() - offset(tile);
    std::memmove(digits_.data(), digits_.end() - kept, kept);
    digits_.cut_to(kept);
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

  std::size_t depth_ = 1;
  std::uint64_t first_ = 0;
  std::uint64_t end_ = 0;
  counted_array<std::uint8_t> digits_;
};

TAKEAWAY_LAZY
class value_layers {
 public:
  /// With more values than this, the layers take more steps than a look at each option.
  static constexpr std::size_t most_values = 2048;

  /// Goes on from the heap `first`. `amounts` is in rising order, is not empty, and must outlive
  /// this. False if the meter stopped.
  bool set_up(std::span<const std::uint64_t> amounts, std::size_t first, budget& meter) {
    reach_ = amounts.back() / tile_heaps + 2;
    padding_ = (tile_heaps - first % tile_heaps) % tile_heaps;
    first_ = first;
    return sieve_.set_up(amounts, meter);
  }

  /// Appends values until there are `size`, the meter stops, or the next is `most_values` or more.
  void extend(value_store& values, std::size_t size, budget& meter) {
    kernel_ = resolve(meter.settings().kernel);
    const std::size_t goal =
        (std::max)(size, values.size() + std::min<std::size_t>(values.size() / 8, ahead()));
    while (values.size() < size && values.size() != outgrown_at_) {
      meter.report_heap(values.size());
      if (values.size() == first_ + length_ && !start_stretch(values, goal, meter)) return;
      while (open_ != 0) {
        const std::uint64_t steps = settled_ == 0 ? recall_layer() : 0;
        settle_section();
        if (!meter.charge(steps + sieve_.take_steps())) return;
      }
      const std::size_t count = (std::min)({size, first_ + length_, outgrown_at_}) - values.size();
      if (!values.append(&found_[values.size() - first_], count, meter)) return;
      if (!meter.charge(stored_price * count)) return;
    }
  }

 private:
  static constexpr std::uint64_t stored_price = 2;

  /// Each layer's history is rebuilt once a stretch, so a stretch is about as long as that.
  std::size_t best_tiles() const noexcept {
    return static_cast<std::size_t>(
        std::clamp<std::uint64_t>(reach_, section_tiles, 8 * section_tiles));
  }
  std::size_t ahead() const noexcept {
    return static_cast<std::size_t>(std::min<std::uint64_t>(reach_, best_tiles())) * tile_heaps;
  }

  TAKEAWAY_COLD bool start_stretch(const value_store& values, std::size_t goal, budget& meter) {
    if (!record(values, meter)) return false;
    // A stretch shows no value before its end, so it should not take more work than is left.
    const std::uint64_t tile_steps =
        4 * tile_heaps + values.ceiling() * (64 + sieve_.amounts_between(0, goal).size() / 2);
    const auto tiles = static_cast<std::size_t>(
        std::min<std::uint64_t>({best_tiles(), (goal - values.size() - 1) / tile_heaps + 1,
                                 meter.work_left() / tile_steps + 1}));
    const std::size_t length = tiles * tile_heaps;
    const auto back = static_cast<std::size_t>((std::min)(reach_, history_.end() + tiles + 2));
    if (!layer_.resize((back + tiles) * tile_bytes, meter) || !taken_.assign(length / 8, meter) ||
        !found_.resize(length, meter)) {
      return false;
    }
    first_ = values.size();
    length_ = open_ = length;
    back_ = back;
    section_ = sieve_.best_section(values.ceiling());
    value_ = 0;
    return true;
  }

  /// Brings the history up to date, as far back as an amount leads. A label is a value plus 1.
  bool record(const value_store& values, budget& meter) {
    const std::uint64_t end = (padding_ + values.size()) / tile_heaps;
    const std::uint64_t oldest = end - (std::min)(end, reach_);
    const std::size_t depth = bit_length(values.ceiling());
    if (depth != history_.depth() || history_.end() <= oldest) history_.restart(depth, oldest);
    history_.forget_before(oldest);
    for (std::uint64_t tile = history_.end(); tile < end; ++tile) {
      std::uint8_t* const rows = history_.add_tile(meter);
      if (rows == nullptr) return false;
      record_tile(values, tile, rows);
      if (!meter.charge(tile_heaps)) return false;
    }
    return true;
  }

  void record_tile(const value_store& values, std::uint64_t tile,
                   std::uint8_t* out) const noexcept {
    std::array<std::uint8_t, 2 * tile_heaps> labels{};  // all low bytes, then all high bytes
    const auto first = static_cast<std::size_t>(tile * tile_heaps);
    values.visit_narrow([&, padding = padding_](const auto* value) {
      for (std::size_t i = tile == 0 ? padding : 0; i < tile_heaps; ++i) {
        const unsigned label = value[first + i - padding] + 1U;
        labels[i] = static_cast<std::uint8_t>(label);
        labels[tile_heaps + i] = static_cast<std::uint8_t>(label >> 8);
      }
    });
    for (std::size_t digit = 0, depth = history_.depth(); digit < depth; ++digit) {
      for (std::size_t i = 0; i < tile_heaps; i += 8) {
        const std::uint64_t eight = word_at(&labels[digit / 8 * tile_heaps + i]);
        *out++ = static_cast<std::uint8_t>(top_bits(eight << (7 - digit % 8)));
      }
    }
  }

  /// Rebuilds those parts of the layer's history that an amount leads to. Returns the steps.
  std::uint64_t recall_layer() {
    const std::size_t tiles = length_ / tile_heaps;
    const auto amounts = sieve_.amounts_between(0, first_ + length_ + 64);
    std::uint64_t steps = amounts.size() / 4;
    age_ = 0;
    for (std::size_t i = 0; i < amounts.size();) {
      const auto nearest = static_cast<std::size_t>(amounts[i] / tile_heaps);
      ++i;
      while (i < amounts.size() && amounts[i] - amounts[i - 1] <= length_) ++i;
      const auto back = static_cast<std::size_t>(amounts[i - 1] / tile_heaps) + 2;
      const std::size_t count = back - (nearest - (std::min)(nearest, tiles));
      std::uint8_t* const window = &layer_[(back_ - back) * tile_bytes];
      history_.select(value_ + 1U, history_.end(), back, count, window, kernel_);
      std::size_t empty = 0;
      while (empty < count * tile_bytes && word_at(window + empty) == 0) empty += 8;
      if (empty < count * tile_bytes) age_ = (std::min)(first_, back * tile_heaps - 8 * empty);
      steps += count * history_.depth();
    }
    return steps;
  }

  void settle_section() {
    const std::size_t length = (std::min)(section_ * tile_heaps, length_ - settled_);
    const std::size_t open = open_;
    sieve_.start(&layer_[back_ * tile_bytes + settled_ / 8], age_, &taken_[settled_ / 8],
                 length / tile_heaps, kernel_);
    for (std::size_t tile = 0; tile < length / tile_heaps; ++tile) {
      const std::size_t at = settled_ + tile * tile_heaps;
      open_ -= sieve_.settle(tile, {&taken_[at / 8], &found_[at], value_});
    }
    if (age_ != 0 || open_ != open) age_ += length;
    settled_ = open_ == 0 ? 0 : (settled_ + length) % length_;
    if (settled_ == 0 && ++value_ == most_values && open_ != 0) give_up();
  }

  /// Ends the stretch at its first heap that has no value yet.
  void give_up() noexcept {
    std::size_t at = 0;
    while (taken_[at] == 0xff) ++at;
    outgrown_at_ = first_ + 8 * at + static_cast<std::size_t>(std::countr_one(taken_[at]));
    open_ = 0;
  }

  std::uint64_t reach_ = 0;  // how many tiles back an amount may lead
  layer_sieve<Lazy> sieve_;
  label_history<Lazy> history_;
  kernel kernel_ = kernel::scalar;
  std::size_t padding_ = 0;  // the places before heap 0 in the first tile

  // The stretch in hand. It outlives a stop, so no work is done twice.
  std::size_t first_ = 0;
  std::size_t length_ = 0;
  std::size_t open_ = 0;     // its heaps that have no value yet
  std::uint16_t value_ = 0;  // the next layer
  std::size_t settled_ = 0;  // how many heaps that layer has passed
  std::size_t age_ = 0;      // how far back from there its oldest member within reach may be
  std::size_t section_ = 0;  // in tiles
  std::size_t back_ = 0;     // the tiles of history in `layer_`
  counted_array<std::uint8_t> layer_;
  counted_array<std::uint8_t> taken_;
  counted_array<std::uint16_t> found_;
  std::size_t outgrown_at_ = SIZE_MAX;
};

}  // namespace takeaway::detail
