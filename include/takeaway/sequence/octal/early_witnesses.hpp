// Which rare values a block of heaps reaches, found before the block is solved, so that each heap
// can be proved before the next.
//
// A witness (witness_stock.hpp) that goes back further than the block is long reads only proved
// heaps. A heap is *in doubt* about the rare values that no such witness covers. If one of those
// lies below its candidate, a move to it is sought alone. If there is none, the heap is rare.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "takeaway/sequence/octal/witness_stock.hpp"

namespace takeaway::detail {

/// While rare heaps keep coming, the values change too fast for lists of witnesses to be worth
/// learning. So they are tried from the commonest value of the large part down, for as long as they
/// still cover heaps.
TAKEAWAY_LAZY
class early_witnesses {
 public:
  /// The arguments must outlive this.
  early_witnesses(chunk<Lazy>& heaps, witness_stock<Lazy>& stock) noexcept
      : chunk_(heaps), stock_(stock) {}

  /// Starts a new chunk. False if the meter stopped.
  TAKEAWAY_COLD bool start() {
    if (by_value_.size() != chunk_.ceiling && !by_value_.assign(chunk_.ceiling, *chunk_.meter))
      return false;
    stock_.fill(0);
    stock_.count_values();
    chunk_.space.steps += stock_.depth * chunk_.ceiling / 256;
    std::size_t above = stock_.sample;
    for (std::size_t value = 0; value < chunk_.ceiling; ++value)
      by_value_[value].above = above -= stock_.counts[value];
    return true;
  }

  /// The least value that each heap is in doubt about, from `place` of the chunk to the end of its
  /// block. All heaps before it must be proved, and no block passed over.
  const std::uint16_t* doubts_from(std::size_t place) {
    if (place % block == 0) look_ahead(place);
    return &doubts_[place % block];
  }

  /// The least rare value from `from` up to `end` that a heap of the block cannot reach, or else
  /// `end`. All heaps before it must be proved.
  TAKEAWAY_NOINLINE std::size_t least_unreached(std::size_t place, std::size_t from,
                                                std::size_t end) {
    sparse_space& space = chunk_.space;
    for (std::size_t wanted = std::max<std::size_t>(from, doubts_[place % block]); wanted < end;
         ++wanted, ++space.steps) {
      value_state& state = by_value_[wanted];
      if ((state.open[place % block / 64] >> place % 64 & 1) == 0) continue;
      const auto [distance, steps] = stock_.find(chunk_.first + place, wanted);
      space.steps += least_price_of_search + steps;
      if (distance == 0) return wanted;
      space.note_proof(distance);
      state.price_of_search = (7 * state.price_of_search + least_price_of_search + steps) / 8;
    }
    return end;
  }

 private:
  static constexpr std::size_t block = 512;
  using block_bits = std::array<std::uint64_t, block / 64>;

  static constexpr std::uint64_t price_of_witness = 2;

  /// Beside the search itself, a heap in doubt leaves the quick path.
  static constexpr std::uint64_t least_price_of_search = 80;

  static constexpr std::uint64_t least_steps_to_share = 20'000;

  struct alignas(64) value_state {
    block_bits open;    ///< The heaps of the block that are in doubt about the value.
    std::size_t above;  ///< How many heaps of the stock's sample needed a witness for it.
    std::uint64_t price_of_search = least_price_of_search;  ///< A running mean.
    std::uint64_t tried;  ///< The witnesses that were applied to the block.
  };

  /// Witnesses the block from `place` on.
  TAKEAWAY_NOINLINE void look_ahead(std::size_t place) {
    stock_.extend(place);
    const auto witness = [&](std::size_t wanted, std::size_t /*thread*/) {
      value_state& state = by_value_[wanted];
      state.open.fill(each_byte(rare_places(chunk_.space.colours, wanted)));
      // As many as cost the same as the search that one more covered heap is likely to spare.
      const std::uint64_t patience =
          1 + state.price_of_search * state.above / price_of_witness / stock_.sample;
      state.tried =
          state.open[0] == 0 || state.above == 0
              ? 0
              : dispatch<cover>(chunk_.chosen, stock_, place, wanted, patience, &state.open);
    };
    chunk_.threads.run(by_value_.size(), witness, last_steps_ > least_steps_to_share);

    last_steps_ = block + 20 * by_value_.size();
    doubts_.fill(static_cast<std::uint16_t>(by_value_.size()));
    block_bits doubted{};
    for (std::size_t wanted = 0; wanted < by_value_.size(); ++wanted) {
      const value_state& state = by_value_[wanted];
      last_steps_ += price_of_witness * state.tried;
      for (std::size_t word = 0; word < doubted.size(); ++word) {
        for (std::uint64_t fresh = state.open[word] & ~doubted[word]; fresh != 0;
             fresh &= fresh - 1) {
          const auto bit = static_cast<std::size_t>(std::countr_zero(fresh));
          doubts_[64 * word + bit] = static_cast<std::uint16_t>(wanted);
        }
        doubted[word] |= state.open[word];
      }
    }
    chunk_.space.steps += last_steps_;
  }

  /// Strikes out the heaps that reach `wanted`, until `patience` witnesses in a row have covered
  /// no more. Returns how many it tried.
  struct cover {
    static constexpr std::size_t batch = 16;

    template <std::size_t Width>
    TAKEAWAY_VECTOR_BODY static std::uint64_t run(const witness_stock<Lazy>& stock,
                                                  std::size_t place, std::size_t wanted,
                                                  std::uint64_t patience, block_bits* heaps) {
      lanes<Width, block / 8> open{};
      std::memcpy(&open, heaps, sizeof open);
      std::uint64_t tried = 0;
      std::uint64_t last_try = patience;
      for (const std::size_t large : stock.commonest) {
        const std::span<const std::uint32_t> distances = stock.distances[large ^ wanted];
        const std::size_t here = stock.address(large, 0) + place;
        // Witnesses with one large part cover much the same heaps, so one vain batch is enough.
        for (std::size_t i = distances.size(); i > 0 && tried < last_try;) {
          lanes<Width, block / 8> covered{};
          for (const std::size_t end = i - (std::min)(i, batch);
               i > end && distances[i - 1] >= block; ++tried) {
            or_shifted(covered, stock.data(), here - distances[--i]);
          }
          if (!strike(open, covered)) break;
          last_try = any_bit(open) ? tried + patience : 0;
        }
        if (tried >= last_try) break;
      }
      std::memcpy(heaps->data(), &open, sizeof open);
      return tried;
    }
  };

  chunk<Lazy>& chunk_;
  witness_stock<Lazy>& stock_;
  counted_array<value_state> by_value_;
  std::array<std::uint16_t, block> doubts_{};
  std::uint64_t last_steps_ = 0;  // of witnessing the last block
};

}  // namespace takeaway::detail
