// Solves a chunk of heaps: with a guess that is proved afterwards, or with proofs as it goes.
//
// Guessing (candidates.hpp, then witnesses.hpp) is the quicker, but a rare heap wastes the rest of
// the chunk. Proving first (early_witnesses.hpp) copes with rare heaps. Which is used, and
// how long a chunk is, follows from the gaps between the latest rare heaps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "takeaway/sequence/octal/candidates.hpp"
#include "takeaway/sequence/octal/witnesses.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class chunk_method {
 public:
  /// The arguments must outlive this.
  chunk_method(const move_table& amounts, split_search<Lazy>& search, const settings& chosen)
      : amounts_(&amounts),
        search_(&search),
        kernel_(resolve(chosen.kernel)),
        threads_(chosen.threads) {}

  std::uint64_t bytes() const noexcept {
    return (candidates_ ? candidates_->bytes() : 0) + (provers_ ? bytes_of_provers(ceiling_) : 0);
  }

  /// No proof that a heap reaches a rare value has gone back further.
  std::size_t longest_proof() const noexcept { return longest_proof_; }

  /// To be called before the sparse space is replaced.
  void forget_space() noexcept {
    candidates_.reset();
    alone_ = 0;
  }

  /// What to solve next.
  struct plan {
    std::size_t length = 0;  ///< 0 if the next heap is better solved alone.
    bool guesses = false;
  };

  /// For a sequence that is to grow to `size`.
  plan plan_for(const sparse_space<Lazy>& space, const value_store& values, std::size_t size,
                const budget& meter) const noexcept {
    const std::size_t heap = values.size();
    if (heap % least_chunk != 0 || heap == alone_) return {};
    const bool guesses = may_guess(space, values, size);
    if (values.ceiling() > most_ceiling(space, heap, guesses)) return {};
    const std::size_t length =
        (std::min)({guesses ? length_to_guess(space, heap) : length_to_prove(space, heap),
                    most_chunk, size - heap, heap - amounts_->most_taken});
    const std::uint64_t affordable =
        std::max<std::uint64_t>(meter.work_left() / price_of_heap_, least_chunk);
    const auto whole =
        static_cast<std::size_t>(std::min<std::uint64_t>(length, affordable)) / least_chunk;
    return {whole * least_chunk, guesses};
  }

  /// Appends the proved values of a chunk, which may be fewer than were planned. Returns the steps
  /// that it took. Does nothing if the meter cannot hold the working memory beside `held` bytes.
  std::uint64_t solve(sparse_space<Lazy>& space, value_store& values, const plan& next,
                      std::uint64_t held, budget& meter) {
    const std::size_t first = values.size();
    const auto [length, guesses] = next;
    alone_ = 0;
    std::uint64_t steps = set_up(space, values, guesses, held, meter);
    if (meter.stopped()) return steps;
    if (provers_)
      search_->prepare(values, (std::min)(first + length, 2 * first - 2), space.last_rare());
    const std::uint64_t solving =
        guesses ? guess(space, values, length) : prove_first(space, values, length);
    since_layout_ += values.size() - first;
    price_of_heap_ = solving / length + 1;
    return steps + solving;
  }

 private:
  /// Guesses pay once this many heaps pass between rare ones.
  static constexpr std::size_t least_gap_to_guess = 8192;

  /// What proves the rare values, for one ceiling.
  struct provers {
    witness_stock<Lazy> stock;
    early_witnesses<Lazy> before;
    witnesses<Lazy> after;

    TAKEAWAY_COLD provers(chunk_method& method, std::size_t ceiling)
        : stock(*method.amounts_, ceiling, method.kernel_, method.threads_),
          before(*method.search_, stock, method.kernel_, method.threads_),
          after(*method.search_, stock, method.kernel_, method.threads_) {}
  };

  std::uint64_t bytes_of_provers(std::size_t ceiling) const noexcept {
    return witness_stock<Lazy>::bytes_for(*amounts_, ceiling) +
           witnesses<Lazy>::bytes_for(ceiling, threads_.size());
  }

  /// How many heaps are likely to come before the next rare one.
  std::size_t expected_gap(const sparse_space<Lazy>& space, std::size_t heap) const noexcept {
    if (search_->has_window()) return SIZE_MAX;
    const std::vector<xor_move>& rare = space.rare_heaps();
    constexpr std::size_t gaps = 4;
    const std::size_t mean_gap =
        rare.size() <= gaps ? 0
                            : (space.last_rare() - rare[rare.size() - 1 - gaps].distance) / gaps;
    return (std::max)(heap - space.last_rare(), mean_gap);
  }

  bool may_guess(const sparse_space<Lazy>& space, const value_store& values,
                 std::size_t size) const noexcept {
    if (search_->has_window() || amounts_->splits.empty()) return true;
    const std::size_t heap = values.size();
    // Witnesses take the longer to learn, the more values and the more rare heaps there are.
    const auto worth_learning = std::min<std::uint64_t>(
        {384 * values.ceiling(), 192 * std::uint64_t{space.rare_count()}, 3 * most_chunk});
    return heap > failed_ && size >= worth_learning &&
           expected_gap(space, heap) >= (std::min)(least_gap_to_guess, heap - heap / 8);
  }

  /// With more values, the planes cost more than going heap by heap. That comes sooner where many
  /// heaps are rare.
  static std::size_t most_ceiling(const sparse_space<Lazy>& space, std::size_t heap,
                                  bool guesses) noexcept {
    if (guesses) return 4096;
    return space.rare_count() <= heap / 8 ? 1024 : 512;
  }

  /// The first chunks are short, as most witnesses are learnt on them.
  std::size_t length_to_guess(const sparse_space<Lazy>& space, std::size_t heap) const noexcept {
    return (std::min)(expected_gap(space, heap) / 4 * 3,
                      (std::max)(most_chunk / 8, guessed_heaps_));
  }

  /// Each rare heap is offered to the rest of its chunk, and the best colouring may still change.
  /// But each chunk also plans all the moves anew.
  std::size_t length_to_prove(const sparse_space<Lazy>& space, std::size_t heap) const noexcept {
    const std::size_t for_offers = 128 * (std::min)(expected_gap(space, heap), most_chunk);
    const std::size_t for_plan = space.move_count() / 4;
    return (std::max)(block_bytes, (std::min)((std::max)(for_offers, for_plan), heap / 4));
  }

  /// For how many heaps a layout is kept. The mix of values changes ever more slowly.
  std::size_t life_of_layout(const value_store& values) const noexcept {
    constexpr std::size_t longest = 64 * most_chunk;
    return search_->has_window() ? longest : (std::min)(values.size() / 4, longest);
  }

  /// Makes the working parts fit the ceiling and the latest values. Returns the steps that it took.
  TAKEAWAY_NOINLINE std::uint64_t set_up(sparse_space<Lazy>& space, const value_store& values,
                                         bool guesses, std::uint64_t held, budget& meter) {
    const auto ceiling = static_cast<std::size_t>(values.ceiling());
    if (ceiling != std::exchange(ceiling_, ceiling)) {
      candidates_.reset();
      provers_.reset();
      guessed_heaps_ = 0;
    }
    const bool is_fresh = since_layout_ < life_of_layout(values);
    if (guesses == std::exchange(guessed_, guesses) && candidates_ && is_fresh) return 0;
    since_layout_ = 0;
    const plane_layout layout = choose_layout(space, values, ceiling, kernel_, !guesses);
    if (candidates_ && candidates_->layout() == layout) return 0;
    candidates_.reset();
    const std::uint64_t bytes = candidates<Lazy>::bytes_for(space, layout, threads_.size());
    if (!meter.can_hold(held + bytes + bytes_of_provers(ceiling))) return 0;
    candidates_ = std::make_unique<candidates<Lazy>>(space, layout, ceiling, kernel_, threads_);
    if (provers_ || amounts_->splits.empty()) return bytes / 8;
    provers_ = std::make_unique<provers>(*this, ceiling);
    return (bytes + bytes_of_provers(ceiling)) / 8;
  }

  std::uint64_t prove_first(const sparse_space<Lazy>& space, value_store& values,
                            std::size_t length) {
    early_witnesses<Lazy>& proofs = provers_->before;
    proofs.start(space.colours(), values, values.size());
    const auto [solved, steps] = candidates_->generate(values, length, &proofs);
    values.commit(solved);
    if (solved < length) alone_ = values.size();
    longest_proof_ = (std::max)(longest_proof_, proofs.longest_proof());
    return steps + proofs.take_steps();
  }

  std::uint64_t guess(const sparse_space<Lazy>& space, value_store& values, std::size_t length) {
    const std::size_t first = values.size();
    const auto [guessed, steps] = candidates_->generate(values, length, nullptr);
    guessed_heaps_ = (std::min)(guessed_heaps_ + guessed, most_chunk);
    typename witnesses<Lazy>::verdict verdict{guessed};
    if (provers_ && guessed > 0) {
      // The witnesses read whole words of heaps, and need every value below the ceiling.
      std::fill_n(values.writable<char>() + (first + guessed) * values.width(),
                  (length - guessed) * values.width(), char{0});
      verdict = provers_->after.verify(space.colours(), values, first, guessed);
      longest_proof_ = (std::max)(longest_proof_, verdict.distance);
    }
    if (verdict.proved < guessed && !search_->has_window()) {
      // The next chunk takes in the rare heap, and has to start at a multiple of the least.
      failed_ = first + verdict.proved;
      values.commit(verdict.proved / least_chunk * least_chunk);
    } else {
      values.commit(verdict.proved);
      if (verdict.proved < length) alone_ = values.size();
    }
    return steps + verdict.steps;
  }

  const move_table* amounts_;
  split_search<Lazy>* search_;
  kernel kernel_;
  thread_pool<Lazy> threads_;

  std::unique_ptr<candidates<Lazy>> candidates_;
  std::unique_ptr<provers> provers_;  // none if the code has no splits
  std::size_t ceiling_ = 0;           // the one that those two were made for
  std::size_t guessed_heaps_ = 0;     // with that ceiling, up to a chunk's worth
  std::size_t since_layout_ = 0;      // heaps since the layout of the planes was chosen
  bool guessed_ = false;              // whether it was chosen for guesses

  std::size_t failed_ = 0;  // the heap at which a guess was last wrong
  std::size_t alone_ = 0;   // the next, if it reaches the ceiling or leaves the window
  std::size_t longest_proof_ = 0;
  std::uint64_t price_of_heap_ = 1000;
};

}  // namespace takeaway::detail
