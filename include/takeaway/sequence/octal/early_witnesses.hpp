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
#include <utility>

#include "takeaway/sequence/octal/split_search.hpp"
#include "takeaway/sequence/octal/witness_stock.hpp"

namespace takeaway::detail {

/// While rare heaps keep coming, the values change too fast for lists of witnesses to be worth
/// learning. So they are tried from the commonest value of the large part down, for as long as they
/// still cover heaps.
TAKEAWAY_LAZY
class early_witnesses {
 public:
  /// The arguments must outlive this.
  early_witnesses(const split_search<Lazy>& search, witness_stock<Lazy>& stock) noexcept
      : search_(&search), stock_(&stock) {}

  /// The steps taken since the last call.
  std::uint64_t take_steps() noexcept { return std::exchange(steps_, 0); }

  /// No proof has gone back further.
  std::size_t longest_proof() const noexcept { return longest_proof_; }

  /// Starts the chunk that follows `values`, whose size is a multiple of 64. False if the meter
  /// stopped.
  TAKEAWAY_COLD bool start(const sparse_space& space, const value_store& values, budget& meter) {
    colours_ = space.colours();
    first_ = values.size();
    const std::size_t depth = stock_->depth_at(first_, space.window());
    if (by_value_.size() != stock_->ceiling() && !by_value_.assign(stock_->ceiling(), meter))
      return false;
    const std::size_t ahead = stock_->depth_at(2 * first_, space.window());
    if (!distances_.assign(space.amounts(), values, depth, ahead, 1, meter)) return false;
    stock_->fill(values, first_, depth, 0);
    steps_ += stock_->count_values(values, first_) + depth * by_value_.size() / 256;
    std::size_t above = stock_->sample();
    for (std::size_t value = 0; value < by_value_.size(); ++value) {
      value_state& state = by_value_[value];
      state.above = above -= stock_->count(value);
      state.price_of_search = (std::max)(state.price_of_search, least_price_of_search);
    }
    longest_proof_ = (std::max)(longest_proof_, depth);
    return true;
  }

  /// The least value that each heap is in doubt about, from `heap` to the end of its block. All
  /// heaps before it must be proved, and no block passed over.
  const std::uint16_t* doubts_from(const value_store& values, std::size_t heap) {
    if ((heap - first_) % block == 0) look_ahead(values, heap);
    return &doubts_[heap - block_first_];
  }

  /// The least rare value from `from` up to `end` that a heap of the block cannot reach, or else
  /// `end`. All heaps before it must be proved.
  TAKEAWAY_NOINLINE std::size_t least_unreached(const value_store& values, std::size_t heap,
                                                std::size_t from, std::size_t end) {
    const std::size_t place = heap - block_first_;
    for (std::size_t wanted = std::max<std::size_t>(from, doubts_[place]); wanted < end;
         ++wanted, ++steps_) {
      if ((by_value_[wanted].open[place / 64] >> place % 64 & 1) == 0) continue;
      const auto finding = search_->find(values, heap, wanted);
      steps_ += least_price_of_search + finding.steps;
      if (!finding.found) return wanted;
      longest_proof_ = (std::max)(longest_proof_, finding.distance);
      std::uint64_t& price = by_value_[wanted].price_of_search;
      price = (7 * price + least_price_of_search + finding.steps) / 8;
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
    std::uint64_t price_of_search;  ///< A running mean.
    std::uint64_t tried;            ///< The witnesses that were applied to the block.
  };

  /// Witnesses the block from `heap` on.
  TAKEAWAY_NOINLINE void look_ahead(const value_store& values, std::size_t heap) {
    stock_->extend(values, first_, heap - first_);
    block_first_ = heap;
    const auto witness = [this](std::size_t wanted, std::size_t /*thread*/) {
      value_state& state = by_value_[wanted];
      state.open.fill(each_byte(rare_places(colours_, wanted, block_first_)));
      // As many as cost the same as the search that one more covered heap is likely to spare.
      const std::uint64_t patience =
          1 + state.price_of_search * state.above / price_of_witness / stock_->sample();
      state.tried = state.open[0] == 0 || state.above == 0
                        ? 0
                        : dispatch<cover>(stock_->chosen_kernel(), this, wanted, patience);
    };
    stock_->threads().run(by_value_.size(), witness, last_steps_ > least_steps_to_share);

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
    steps_ += last_steps_;
  }

  /// Strikes out the heaps that reach `wanted`, until `patience` witnesses in a row have covered
  /// no more. Returns how many it tried.
  struct cover {
    static constexpr std::size_t batch = 16;

    template <std::size_t Width>
    TAKEAWAY_VECTOR_BODY static std::uint64_t run(early_witnesses* self, std::size_t wanted,
                                                  std::uint64_t patience) {
      witness_stock<Lazy>& stock = *self->stock_;
      lanes<Width, block / 8> open{};
      std::memcpy(&open, self->by_value_[wanted].open.data(), sizeof open);
      std::uint64_t tried = 0;
      std::uint64_t last_try = patience;
      for (const std::size_t large : stock.commonest()) {
        const std::span<const std::uint32_t> distances = self->distances_[large ^ wanted];
        const std::size_t here = stock.address(large, 0) + self->block_first_ - self->first_;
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
      std::memcpy(self->by_value_[wanted].open.data(), &open, sizeof open);
      return tried;
    }
  };

  const split_search<Lazy>* search_;
  witness_stock<Lazy>* stock_;
  witness_distances<Lazy> distances_;
  colouring colours_;

  std::size_t first_ = 0;  // the chunk's first heap
  std::size_t block_first_ = 0;
  counted_array<value_state> by_value_;
  std::array<std::uint16_t, block> doubts_{};
  std::uint64_t steps_ = 0;
  std::uint64_t last_steps_ = 0;  // of witnessing the last block
  std::size_t longest_proof_ = 0;
};

}  // namespace takeaway::detail
