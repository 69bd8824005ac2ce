// The fastest method for a chunk of heaps, which finds their candidates in planes (candidates.hpp).
//
// It either guesses that no heap is rare and proves that afterwards, or proves each heap as it goes
// (witnesses.hpp). Guessing is the quicker, but a rare heap wastes the rest of the chunk. Which is
// used, and how long a chunk is, follows from the gaps between the latest rare heaps.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "takeaway/platform/threads.hpp"
#include "takeaway/sequence/octal/candidates.hpp"

namespace takeaway::detail {

/// With more values, witnesses cost more than the dense method.
inline constexpr std::size_t most_witnessed_values = 1024;

struct priced_layout {
  plane_layout layout;
  std::uint64_t price = unlimited;  ///< The steps for 16 heaps.
};

/// The layout that would have been the quickest for the latest heaps. Only a chunk that `guesses`
/// can be pushed, as that cannot stop at any heap.
TAKEAWAY_LAZY
TAKEAWAY_NOINLINE priced_layout choose_layout(const chunk<Lazy>& heaps, kernel chosen,
                                              bool guesses) {
  const sparse_space& space = heaps.space;
  const std::size_t sample = std::min<std::size_t>(heaps.first / 2, 4096);
  std::array<std::size_t, most_plane_values / 8 + 1> heaps_in{};  // by the byte of their index
  for (std::size_t back = 1; back <= sample; ++back)
    ++heaps_in[space.colours.index_of(heaps.value_at(heaps.first - back)) / 8];

  priced_layout best;
  std::size_t outliers = sample;
  const auto consider = [&](const plane_layout& layout) {
    // An outlier lists its own options, and with planes as the source also offers one to each later
    // heap that reaches it. In a plane of cells, it slows the other heaps of its group too.
    const std::uint64_t of_outlier =
        100 + (layout.is_pushed ? 1000 / layout.cell : 0) +
        (layout.by_nibbles ? 1 : 4) * std::uint64_t{space.move_count()};
    const std::uint64_t in_turn =
        layout.is_pushed ? 24 + 6 * layout.cell : 200 + 10 * layout.planes;
    const std::uint64_t price =
        in_turn + plane_moves<Lazy>::price(space, layout) + 16 * of_outlier * outliers / sample;
    if (price < best.price) best = {layout, price};
  };
  for (std::size_t bytes = 1; bytes <= 8 || outliers != 0; ++bytes) {
    outliers -= heaps_in[bytes - 1];
    if (guesses && bytes <= 8 && std::has_single_bit(bytes))
      consider({.cell = bytes, .planes = 1, .is_pushed = true});
    consider({.cell = 1, .planes = bytes});
    if (chosen == kernel::avx512 &&
        space.colours.index_ceiling(heaps.ceiling) <= most_nibble_indexes)
      consider({.cell = 1, .planes = bytes, .by_nibbles = true});
  }
  return best;
}

TAKEAWAY_LAZY
class plane_method final : public with_threads<deferred<chunk_method, Lazy>> {
 public:
  TAKEAWAY_COLD plane_method(sparse_space& space, const settings& chosen)
      : with_threads<deferred<chunk_method, Lazy>>(chosen.threads),
        space_(space),
        chunk_{space, resolve(chosen.kernel), *this} {}

  bool solve(value_store& values, std::size_t size, std::uint64_t dense_price,
             budget& meter) override {
    const std::size_t first = values.size();
    const auto ceiling = static_cast<std::size_t>(values.ceiling());
    if (first % least_chunk != 0 || ceiling > (splits_ ? most_witnessed_values : most_plane_values))
      return false;
    if (space_.colours != std::exchange(colours_, space_.colours)) {
      candidates_.reset();
      declined_ = 0;
    }
    if (declined_ != 0) {
      declined_ -= (std::min)(declined_, least_chunk);
      return false;
    }
    if (ceiling != std::exchange(chunk_.ceiling, ceiling)) {
      candidates_.reset();
      guessed_heaps_ = 0;
      if (splits_) space_.steps += ceiling * most_chunk / 32;  // for the bitmaps
    }
    chunk_.values = &values;
    chunk_.meter = &meter;
    chunk_.first = first;
    const bool guesses = may_guess(size);
    const std::uint64_t affordable =
        std::max<std::uint64_t>(meter.work_left() / price_of_heap_, least_chunk);
    const auto most = static_cast<std::size_t>(std::min<std::uint64_t>(
        {best_length(guesses), size - first, most_chunk, first - space_.most_taken, affordable}));
    chunk_.count = most / least_chunk * least_chunk;
    if (chunk_.count == 0 || !fit_planes(guesses, dense_price)) return false;
    if (splits_ && !(stock_.prepare() && (guesses ? learnt_.start() : early_.start())))
      return false;
    const std::uint64_t before = space_.steps;
    values.commit(solve_chunk(guesses));
    since_layout_ += values.size() - first;
    price_of_heap_ = (space_.steps - before) / chunk_.count + 1;
    return true;
  }

 private:
  /// Guesses pay once this many heaps pass between rare ones.
  static constexpr std::size_t least_gap_to_guess = 8192;

  /// How many heaps are likely to come before the next rare one.
  std::size_t expected_gap() const noexcept {
    if (space_.has_window()) return SIZE_MAX;
    const move_span rare = space_.rare_heaps;
    constexpr std::size_t gaps = 4;
    const std::size_t mean_gap =
        rare.size() <= gaps ? 0 : (rare.back().distance - rare.last(gaps + 1)[0].distance) / gaps;
    return (std::max)(chunk_.first - space_.last_rare(), mean_gap);
  }

  bool may_guess(std::size_t size) const noexcept {
    if (space_.has_window() || !splits_) return true;
    // Witnesses take the longer to learn, the more values and the more rare heaps there are.
    const auto worth_learning = std::min<std::uint64_t>(
        {384 * chunk_.ceiling, 192 * std::uint64_t{space_.rare_heaps.size()}, 3 * most_chunk});
    return chunk_.first > failed_ && size >= worth_learning &&
           expected_gap() >= (std::min)(least_gap_to_guess, chunk_.first - chunk_.first / 8);
  }

  std::size_t best_length(bool guesses) const noexcept {
    // The first guesses are short, as most witnesses are learnt on them.
    if (guesses)
      return (std::min)(expected_gap() / 4 * 3, (std::max)(most_chunk / 8, guessed_heaps_));
    // Each rare heap is offered to the rest of its chunk, and the best colouring may still change.
    // But each chunk also plans all the moves anew.
    const std::size_t for_offers = 128 * (std::min)(expected_gap(), most_chunk);
    const std::size_t for_plan = space_.move_count() / 4;
    return (std::max)(block_bytes, (std::min)((std::max)(for_offers, for_plan), chunk_.first / 4));
  }

  /// Makes the planes fit the latest values. False if the meter stopped, or if the dense method is
  /// the quicker for a while.
  TAKEAWAY_NOINLINE bool fit_planes(bool guesses, std::uint64_t dense_price) {
    // The mix of values changes ever more slowly, so a layout is kept for ever more heaps.
    const std::size_t life =
        (std::min)(space_.has_window() ? SIZE_MAX : chunk_.first / 4, 64 * most_chunk);
    if (guesses == std::exchange(guessed_, guesses) && candidates_ && since_layout_ < life)
      return true;
    since_layout_ = 0;
    const plane_layout before = priced_.layout;
    priced_ = choose_layout(chunk_, kernel::scalar, guesses);
    // The proofs cost about as much as the planes, and twice as much while rare heaps come.
    if (splits_ && (guesses ? 2 : 3) * (priced_.price / 16) + chunk_.ceiling / 2 > dense_price) {
      candidates_.reset();
      declined_ = life / 2;
      return false;
    }
    if (priced_.layout != before || !candidates_)
      space_.steps += priced_.layout.indexes() * most_chunk / 16;
    const plane_layout layout = choose_layout(chunk_, chunk_.chosen, guesses).layout;
    if (candidates_ && candidates_->layout() == layout) return true;
    candidates_.reset();
    auto fresh = owned<candidates<Lazy>>::make(chunk_, layout);
    if (!fresh->set_up()) return false;
    candidates_ = std::move(fresh);
    return true;
  }

  /// Returns how many of its values are proved.
  std::size_t solve_chunk(bool guesses) {
    const std::size_t solved = candidates_->generate(guesses ? nullptr : &early_);
    space_.steps += price_of_candidates(solved);
    std::size_t proved = solved;
    if (guesses) guessed_heaps_ = (std::min)(guessed_heaps_ + solved, most_chunk);
    if (guesses && splits_ && solved > 0) {
      const std::size_t width = chunk_.values->width();
      std::memset(chunk_.values->template writable<char>() + (chunk_.first + solved) * width, 0,
                  (chunk_.count - solved) * width);
      proved = learnt_.verify(solved);
    }
    // After a wrong guess, the next chunk takes in the rare heap. A heap that reaches the ceiling
    // or leaves the window is for the dense method.
    if (proved < solved && !space_.has_window()) {
      failed_ = chunk_.first + proved;
      return proved - proved % least_chunk;
    }
    if (proved < chunk_.count && proved % least_chunk == 0) declined_ = 1;
    return proved;
  }

  /// The steps for the first `solved` candidates. They are those of the layout that any kernel can
  /// use, whichever was used.
  std::uint64_t price_of_candidates(std::size_t solved) const noexcept {
    // Heaps are marked in planes before the chunk, and for each new rare heap.
    const std::uint64_t fresh = between(space_.rare_heaps, chunk_.first, SIZE_MAX).size();
    const std::uint64_t marked = (std::min)(space_.longest_move(), most_chunk) +
                                 fresh * space_.splits.size() * chunk_.count / 2;
    const plane_layout& layout = priced_.layout;
    const std::uint64_t price_of_64_marks = chunk_.values->width() == 1 && layout.cell == 1
                                                ? 8 + 3 * layout.planes
                                                : 64 + layout.indexes() / 4;
    const std::uint64_t planning = fresh == 0 ? 0 : price_of_planned_move * space_.move_count();
    return solved * priced_.price / 16 + marked * price_of_64_marks / 64 + planning + 1;
  }

  sparse_space& space_;
  bool splits_ = !space_.splits.empty();
  chunk<Lazy> chunk_;
  witness_stock<Lazy> stock_{chunk_};
  early_witnesses<Lazy> early_{chunk_, stock_};
  learnt_witnesses<Lazy> learnt_{chunk_, stock_};

  owned<candidates<Lazy>> candidates_;
  colouring colours_;  // those that it was made for
  priced_layout priced_;
  std::size_t since_layout_ = 0;        // heaps since that was chosen
  bool guessed_ = false;                // whether it was chosen for guesses
  std::size_t guessed_heaps_ = 0;       // with this ceiling, up to a chunk's worth
  std::size_t failed_ = 0;              // the heap at which a guess was last wrong
  std::size_t declined_ = 0;            // how many heaps are left to the dense method
  std::uint64_t price_of_heap_ = 1000;  // in the last chunk
};

template <class Lazy>
owned<chunk_method> make_plane_method(sparse_space& space, const settings& chosen) {
  return owned<chunk_method>::make<plane_method<Lazy>>(space, chosen);
}

TAKEAWAY_COMPILED_ONCE(owned<chunk_method> make_plane_method<>(sparse_space&, const settings&));

TAKEAWAY_LAZY
inline constexpr octal_method by_planes{&make_plane_method<Lazy>};

/// Only a program that converts this compiles the planes.
struct fastest_method_type {
  TAKEAWAY_LAZY
  constexpr operator const octal_method*() const noexcept {
    return &by_planes<Lazy>;
  }
};

}  // namespace takeaway::detail

namespace takeaway {

/// For `settings::method`.
inline constexpr detail::fastest_method_type fastest_method{};

}  // namespace takeaway
