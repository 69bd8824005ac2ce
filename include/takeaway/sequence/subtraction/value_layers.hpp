// Grundy values of any subtraction set, one value at a time.
//
// A heap has the value v when it has no smaller one, and no amount leads from it to a heap of value
// v. So the heaps of value v are the layer (layer_sieve.hpp) that is left when those of smaller
// values are blocked. Each amount then costs one bit operation a heap for each value.
//
// To keep the bitmap of each layer would cost as many bits a heap as there are values. Instead a
// heap has a *label*, its value plus 1, and the history is a bitmap for each binary digit of that.
// A layer is the and of those, each inverted where its label's digit is 0.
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

/// Writes the bitmap of `label` for one tile of `depth` digits. False if it is empty.
struct select_label {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static bool run(const std::uint8_t* digits, std::size_t depth,
                                       std::size_t label, std::uint8_t* out) {
    using part = tile_part<Width>;
    typename part::vector any{};
    for (std::size_t at = 0; at < tile_bytes; at += sizeof(part)) {
      part differs{};
      for (std::size_t digit = 0; digit < depth; ++digit) {
        const std::uint64_t wanted = 0 - std::uint64_t{(label >> digit) & 1U};
        TAKEAWAY_UNROLL(8)
        for (std::size_t i = 0; i < part::count; ++i) {
          typename part::vector bits;
          load(bits, digits + digit * tile_bytes + at + i * Width);
          differs.part[i] |= bits ^ wanted;
        }
      }
      TAKEAWAY_UNROLL(8)
      for (std::size_t i = 0; i < part::count; ++i) {
        store(out + at + i * Width, ~differs.part[i]);
        any |= ~differs.part[i];
      }
    }
    return any_bit(any);
  }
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
    ring_ = std::bit_ceil(reach_);
    padding_ = (tile_heaps - first % tile_heaps) % tile_heaps;
    first_ = first;
    kernel_ = resolve(meter.settings().kernel);
    return sieve_.set_up(amounts, meter);
  }

  /// Appends values until there are `size`, the meter stops, or the next is `most_values` or more.
  void extend(value_store& values, std::size_t size, budget& meter) {
    while (values.size() < size && values.size() != outgrown_at_) {
      meter.report_heap(values.size());
      if (values.size() == first_ + length_ && !start_stretch(values, size, meter)) return;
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

  TAKEAWAY_COLD bool start_stretch(const value_store& values, std::size_t size, budget& meter) {
    if (!record(values, meter)) return false;
    // Each layer's history is rebuilt once a stretch, so a stretch is about as long as that, even
    // if it goes a little further than asked.
    const auto best = static_cast<std::size_t>(std::min<std::uint64_t>(reach_, 8 * section_tiles));
    const std::size_t goal =
        (std::max)(size, values.size() + (std::min)(values.size() / 8, best * tile_heaps));
    // A stretch shows no value before its end, so it should not take more work than is left.
    const std::uint64_t tile_steps =
        4 * tile_heaps + values.ceiling() * (64 + sieve_.amounts_between(0, goal).size() / 2);
    const auto tiles = static_cast<std::size_t>(std::min<std::uint64_t>(
        {(std::max)(best, section_tiles), (goal - values.size() - 1) / tile_heaps + 1,
         meter.work_left() / tile_steps + 1}));
    const std::size_t length = tiles * tile_heaps;
    const auto back = static_cast<std::size_t>((std::min)(reach_, recorded_ + tiles + 2));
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

  /// The history is a ring of tiles, each with a row for each digit from the lowest up.
  std::uint8_t* digits_of(std::uint64_t tile) const noexcept {
    return &digits_[static_cast<std::size_t>(tile & (ring_ - 1)) * depth_ * tile_bytes];
  }

  /// Brings the history up to date, as far back as an amount leads.
  bool record(const value_store& values, budget& meter) {
    const std::uint64_t end = (padding_ + values.size()) / tile_heaps;
    const std::size_t depth = bit_length(values.ceiling());
    if (depth != std::exchange(depth_, depth)) recorded_ = 0;
    if (!digits_.resize((std::min)(end, ring_) * depth * tile_bytes, meter)) return false;
    for (recorded_ = (std::max)(recorded_, end - (std::min)(end, reach_)); recorded_ < end;) {
      record_tile(values, recorded_++);
      if (!meter.charge(tile_heaps)) return false;
    }
    return true;
  }

  TAKEAWAY_NOINLINE void record_tile(const value_store& values, std::uint64_t tile) noexcept {
    std::array<std::uint8_t, 2 * tile_heaps> labels{};  // all low bytes, then all high bytes
    const auto first = static_cast<std::size_t>(tile * tile_heaps);
    values.visit_narrow([&, padding = padding_](const auto* value) {
      for (std::size_t i = tile == 0 ? padding : 0; i < tile_heaps; ++i) {
        const unsigned label = value[first + i - padding] + 1U;
        labels[i] = static_cast<std::uint8_t>(label);
        labels[tile_heaps + i] = static_cast<std::uint8_t>(label >> 8);
      }
    });
    std::uint8_t* out = digits_of(tile);
    for (std::size_t digit = 0, depth = depth_; digit < depth; ++digit) {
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
      auto back = static_cast<std::size_t>(amounts[i - 1] / tile_heaps) + 2;
      for (; back > nearest - (std::min)(nearest, tiles); --back, steps += depth_) {
        std::uint8_t* const out = &layer_[(back_ - back) * tile_bytes];
        if (back > recorded_ || (value_ + 1U) >> depth_ != 0) {
          std::memset(out, 0, tile_bytes);
        } else if (dispatch<select_label>(kernel_, digits_of(recorded_ - back), depth_, value_ + 1U,
                                          out)) {
          age_ = std::clamp(back * tile_heaps, age_, first_);
        }
      }
    }
    return steps;
  }

  void settle_section() {
    const std::size_t length = (std::min)(section_ * tile_heaps, length_ - settled_);
    const std::size_t open = open_;
    sieve_.start(&layer_[back_ * tile_bytes + settled_ / 8], age_, &taken_[settled_ / 8],
                 length / tile_heaps);
    for (std::size_t tile = 0; tile < length / tile_heaps; ++tile) {
      const std::size_t at = settled_ + tile * tile_heaps;
      open_ -= sieve_.settle(tile, {&taken_[at / 8], &found_[at], value_});
    }
    if (age_ != 0 || open_ != open) age_ += length;
    settled_ = open_ == 0 ? 0 : (settled_ + length) % length_;
    if (settled_ != 0 || ++value_ != most_values || open_ == 0) return;
    // The stretch ends at its first heap that has no value yet.
    std::size_t at = 0;
    while (taken_[at] == 0xff) ++at;
    outgrown_at_ = first_ + 8 * at + static_cast<std::size_t>(std::countr_one(taken_[at]));
    open_ = 0;
  }

  layer_sieve<Lazy> sieve_;
  kernel kernel_ = kernel::scalar;

  counted_array<std::uint8_t> digits_;
  std::uint64_t reach_ = 0;     // how many tiles back an amount may lead
  std::uint64_t ring_ = 0;      // a power of two, and no less
  std::uint64_t recorded_ = 0;  // the tile after the history
  std::size_t depth_ = 0;       // the digits of a label
  std::size_t padding_ = 0;     // the places before heap 0 in the first tile, whose label is 0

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
