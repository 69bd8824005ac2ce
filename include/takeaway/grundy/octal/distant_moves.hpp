// Moves that reach back further than the planes are kept.
//
// Keeping planes for every heap would cost many bytes a heap. These moves are instead applied to a
// long stretch of heaps at once, to planes rebuilt from the values. Moves of similar length form a
// cluster and share that rebuilding.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "takeaway/grundy/octal/colouring.hpp"
#include "takeaway/grundy/octal/layout.hpp"
#include "takeaway/grundy/octal/planes.hpp"
#include "takeaway/platform/threads.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class distant_moves {
 public:
  distant_moves(const colouring& colours, std::size_t ceiling, std::size_t least_heap)
      : least_heap_(least_heap), all_common_(colours.mask == 0), codes_(2 * ceiling) {
    for (std::size_t i = 0; i < codes_.size(); ++i) {
      const std::size_t index = colours.index_of(i / 2);
      if (!colours.is_common(i / 2, i % 2)) continue;
      codes_[i] = {static_cast<std::uint8_t>(index / 8), bit_for(index)};
    }
  }

  bool empty() const noexcept { return clusters_.empty(); }

  void clear() noexcept { clusters_.clear(); }

  void add(std::size_t distance, std::size_t x) {
    const std::size_t base = distance - distance % span;
    auto found = std::find_if(clusters_.rbegin(), clusters_.rend(),
                              [base](const cluster& each) { return each.base == base; });
    cluster& group = found == clusters_.rend() ? clusters_.emplace_back(cluster{base}) : *found;
    group.bands[(distance - base) / band_span].add(distance - base, x);
    group.shortest = std::min(group.shortest, distance - base);
    group.longest = std::max(group.longest, distance - base);
    ++group.size;
    permutes_ |= x != 0;
  }

  /// Adds the options of `count` heaps from `first` on: whole blocks, and at most a stretch.
  void collect(const value_store& values, std::size_t first, std::size_t count,
               const target_planes& targets, kernel chosen, team<>& threads, budget& meter) {
    if (empty()) return;
    if (scratch_.stride() < span) scratch_ = byte_rows(2 + threads.size(), span + stretch_size);
    for (const cluster& group : clusters_) {
      if (group.base + group.shortest >= first + count) continue;
      const std::size_t length = count + group.longest - group.shortest;
      const auto planes = encode(values, first, group.base + group.longest, length, chosen);
      const std::size_t read = std::min(planes.size(), targets.end);
      meter.spend(length + read * (length / 80 + group.size * count / 140));
      threads.run([&](share part) {
        const target_planes mine{targets.data, targets.stride, part.first_of(targets.end),
                                 part.end_of(targets.end)};
        std::uint8_t* source = scratch_[2 + part.member];
        for (const std::size_t plane : planes) {
          if (!permutes_ && (plane < mine.first || plane >= mine.end)) continue;
          dispatch<select_plane>(chosen, scratch_[0], scratch_[1], plane, length, source);
          for (const move_set<>& band : group.bands) {
            if (band.size() == 0) continue;
            dispatch<collect_options<block_size>>(chosen, band, plane, source, group.longest, count,
                                                  mine);
          }
        }
      });
    }
  }

 private:
  /// The bytes that one band reads stay in a first-level cache of 32 KiB, beside those it writes.
  static constexpr std::size_t band_span = 24576;
  static constexpr std::size_t span = 5 * band_span;

  struct cluster {
    std::size_t base = 0;  // the distances below are counted from here
    std::size_t shortest = span;
    std::size_t longest = 0;
    std::size_t size = 0;
    std::array<move_set<>, span / band_span> bands = {};
  };
  struct code {
    std::uint8_t plane = 0;
    std::uint8_t bit = 0;  // none for a rare heap
  };

  /// Writes the codes of `length` heaps from `origin - back` on. Returns the planes that occur.
  std::vector<std::size_t> encode(const value_store& values, std::size_t origin, std::size_t back,
                                  std::size_t length, kernel chosen) {
    std::size_t done = back + least_heap_ - std::min(origin, back + least_heap_);
    std::uint8_t* numbers = scratch_[0];
    std::uint8_t* bits = scratch_[1];
    std::fill_n(bits, done, std::uint8_t{0});
    std::array<bool, most_planes> occurs{};
    if (all_common_ && values.width() == 1) {
      const std::size_t count = (length - done) / 64 * 64;
      values.visit_narrow([&](const void* value) {
        const auto* from = static_cast<const std::uint8_t*>(value) + (origin + done - back);
        dispatch<split_indexes>(chosen, from, count, numbers + done, bits + done);
      });
      for (std::size_t plane = 0; 8 * plane < values.ceiling(); ++plane) {
        occurs[plane] = std::memchr(numbers + done, static_cast<int>(plane), count) != nullptr;
      }
      done += count;
    }
    values.visit_narrow([&, table = codes_.data(), first = origin - back](const auto* value) {
      for (std::size_t i = done, end = length; i < end; ++i) {
        const code found = table[2U * value[first + i] + (first + i) % 2];
        numbers[i] = found.plane;
        bits[i] = found.bit;
        occurs[found.plane] = true;
      }
    });
    std::vector<std::size_t> planes;
    for (std::size_t plane = 0; plane < most_planes; ++plane) {
      if (occurs[plane]) planes.push_back(plane);
    }
    return planes;
  }

  std::size_t least_heap_;
  bool all_common_;
  bool permutes_ = false;    // otherwise a plane gives options only to itself
  std::vector<code> codes_;  // by 2 * value + the heap's parity
  std::vector<cluster> clusters_;
  byte_rows scratch_{0, 0};  // plane numbers, bits, and one plane for each thread
};

}  // namespace takeaway::detail
