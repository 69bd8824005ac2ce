// Solves a chunk of heaps, and proves each before the next. This light method lists the moves that
// decide a heap's candidate (sparse_space.hpp), which plane_method.hpp applies to many heaps at
// once.
//
// Both find out which rare values a block of heaps reaches before they solve it. A witness
// (witness_stock.hpp) that goes back further than the block is long reads only proved heaps. A heap
// is *in doubt* about the rare values that no such witness covers. If one of those lies below its
// candidate, a move to it is sought alone. If there is none, the heap is rare.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <utility>

#include "takeaway/sequence/octal/heap_by_heap.hpp"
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
    const std::size_t depth = stock_->depth_at(first_, search_->window());
    if (by_value_.size() != stock_->ceiling() && !by_value_.assign(stock_->ceiling(), meter))
      return false;
    if (!distances_.assign(space.amounts(), values, depth, 1, meter)) return false;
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

/// The light method, and the parts that the fastest shares with it.
TAKEAWAY_LAZY
class chunk_method {
 public:
  /// `search` must outlive this.
  chunk_method(split_search<Lazy>& search, kernel chosen, std::unique_ptr<task_runner> threads)
      : search_(&search),
        threads_(std::move(threads)),
        stock_(chosen, *threads_),
        early_(search, stock_) {}
  virtual ~chunk_method() = default;

  /// No proof that a heap reaches a rare value has gone back further.
  virtual std::size_t longest_proof() const noexcept { return early_.longest_proof(); }

  /// To be called before the sparse space is replaced.
  virtual void forget_space() noexcept { alone_ = 0; }

  /// Appends proved values, for a sequence that is to grow to `size`. Returns the steps that it
  /// took, which are 0 if the meter stopped or the next heap is better solved alone.
  virtual std::uint64_t solve(sparse_space& space, value_store& values, std::size_t size,
                              budget& meter) {
    const std::size_t first = values.size();
    const auto ceiling = static_cast<std::size_t>(values.ceiling());
    const bool splits = !space.amounts().splits.empty();
    if (splits && (ceiling > most_ceiling || space.rare_count() > first / heaps_to_a_rare_one))
      return 0;
    const std::size_t length =
        next_length(space, values, (std::min)(first / 4, size - first), meter);
    if (length == 0 || !prepare(space, values, length, meter)) return 0;
    if (splits && !early_.start(space, values, meter)) return 0;
    for (std::size_t heap = first; heap < first + length; ++heap) {
      const std::size_t candidate = space.candidate<Lazy>(values, heap);
      std::size_t value = candidate;
      if (splits && candidate > *early_.doubts_from(values, heap))
        value = early_.least_unreached(values, heap, 0, candidate);
      // The window may hide the move that was not found.
      if (value == ceiling || (value != candidate && search_->has_window())) break;
      if (value != candidate && !space.add_heap(heap, value, ceiling, meter)) break;
      values.push_back(value, meter);  // below the ceiling, it needs no room
    }
    const std::uint64_t listing =
        price_of_heap + ceiling / 64 + space.move_count() / splits_marked_a_step;
    return finish(values, first, length,
                  (values.size() - first + 1) * listing + early_.take_steps());
  }

 protected:
  /// How many of the next `wanted` heaps a chunk may have.
  std::size_t next_length(const sparse_space& space, const value_store& values, std::size_t wanted,
                          const budget& meter) const noexcept {
    const std::size_t heap = values.size();
    if (heap % least_chunk != 0 || heap == alone_) return 0;
    const std::uint64_t affordable =
        std::max<std::uint64_t>(meter.work_left() / price_of_heap_, least_chunk);
    const std::uint64_t length = std::min<std::uint64_t>(
        {wanted, most_chunk, heap - space.amounts().most_taken, affordable});
    return static_cast<std::size_t>(length) / least_chunk * least_chunk;
  }

  /// Makes the working parts fit the next `length` heaps. False if the meter stopped.
  TAKEAWAY_COLD bool prepare(sparse_space& space, const value_store& values, std::size_t length,
                             budget& meter) {
    const auto ceiling = static_cast<std::size_t>(values.ceiling());
    if (!space.prepare<Lazy>(ceiling, meter)) return false;
    if (space.amounts().splits.empty()) return true;
    const std::size_t last = (std::min)(values.size() + length, 2 * values.size() - 2);
    return (ceiling == stock_.ceiling() || stock_.set_ceiling(ceiling, meter)) &&
           search_->prepare(values, last, space.last_rare(), meter);
  }

  /// Ends the chunk of `length` heaps from `first` on, and passes its `steps` through.
  std::uint64_t finish(const value_store& values, std::size_t first, std::size_t length,
                       std::uint64_t steps) noexcept {
    alone_ = values.size() < first + length ? values.size() : 0;
    price_of_heap_ = steps / length + 1;
    return steps;
  }

  split_search<Lazy>* search_;
  std::unique_ptr<task_runner> threads_;
  witness_stock<Lazy> stock_;
  early_witnesses<Lazy> early_;
  std::size_t alone_ = 0;  // the next heap, if it reaches the ceiling or leaves the window

 private:
  // With more values or more rare heaps than these allow, it is quicker to go heap by heap.
  static constexpr std::size_t most_ceiling = 1024;
  static constexpr std::size_t heaps_to_a_rare_one = 8;

  static constexpr std::uint64_t price_of_heap = 8;

  std::uint64_t price_of_heap_ = 1000;  // in the last chunk
};

TAKEAWAY_LAZY
std::unique_ptr<chunk_method<Lazy>> make_light_method(split_search<Lazy>& search,
                                                      const settings& chosen) {
  return std::make_unique<chunk_method<Lazy>>(search, resolve(chosen.kernel),
                                              std::make_unique<task_runner>());
}

/// In plane_method.hpp, or in takeaway::compiled.
TAKEAWAY_LAZY
std::unique_ptr<chunk_method<Lazy>> make_plane_method(split_search<Lazy>& search,
                                                      const settings& chosen);

/// What `settings::method` points to.
struct octal_method {
  std::unique_ptr<chunk_method<>> (*make)(split_search<>& search, const settings& chosen);
};

}  // namespace takeaway::detail
