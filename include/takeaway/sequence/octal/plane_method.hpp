// The fastest method for a chunk of heaps, which finds their candidates in planes (candidates.hpp).
//
// It either guesses that no heap is rare and proves that afterwards (witnesses.hpp), or proves each
// heap as it goes (early_witnesses.hpp). Guessing is the quicker, but a rare heap wastes the rest
// of the chunk. Which is used, and how long a chunk is, follows from the gaps between the latest
// rare heaps.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "takeaway/platform/threads.hpp"
#include "takeaway/sequence/octal/candidates.hpp"
#include "takeaway/sequence/octal/witnesses.hpp"

namespace takeaway::detail {

inline constexpr std::size_t most_plane_values = 4096;

/// With more values, witnesses cost more than the dense method.
inline constexpr std::size_t most_witnessed_values = 1024;

/// An outlier lists its own options, and with planes as the source also offers one to each later
/// heap that reaches it. In a plane of cells, it slows the other heaps of its group too.
TAKEAWAY_LAZY
std::uint64_t price_of_outlier(const plane_layout& layout, const sparse_space& space) noexcept {
  return 100 + (layout.is_pushed ? 1000 / layout.cell : 0) +
         (layout.by_nibbles ? 1 : 4) * std::uint64_t{space.move_count()};
}

/// The steps for 16 heaps, none of them an outlier.
TAKEAWAY_LAZY
std::uint64_t price_of_planes(const plane_layout& layout, const sparse_space& space) noexcept {
  const std::uint64_t in_turn = layout.is_pushed ? 24 + 6 * layout.cell : 200 + 10 * layout.planes;
  return in_turn + (layout.by_nibbles ? nibble_moves<Lazy>::price(space, layout)
                                      : plane_moves<Lazy>::price(space, layout));
}

/// The layout that would have been the quickest for the latest heaps, and its steps for a heap. A
/// chunk that takes in rare heaps `must_pull`, as only that can stop at any heap.
TAKEAWAY_LAZY
TAKEAWAY_NOINLINE std::pair<plane_layout, std::uint64_t> choose_layout(const sparse_space& space,
                                                                       const value_store& values,
                                                                       std::size_t ceiling,
                                                                       kernel chosen,
                                                                       bool must_pull) {
  const std::size_t end = values.size();
  const std::size_t sample = std::min<std::size_t>(end / 2, 4096);
  const std::size_t index_ceiling = space.colours().index_ceiling(ceiling);
  std::array<std::size_t, most_plane_values / 8 + 1>
      heaps_in{};  // by the byte that their index is in
  for (std::size_t heap = end - sample; heap < end; ++heap)
    ++heaps_in[space.colours().index_of(static_cast<std::size_t>(values[heap])) / 8];
  // Each group of distant moves has its planes made anew, at the price of about ten moves.
  const std::uint64_t distant = (std::min)(between(space.rare_heaps(), most_chunk, SIZE_MAX).size(),
                                           space.last_rare() / most_chunk);

  plane_layout best;
  std::uint64_t least_price = unlimited;
  std::size_t outliers = sample;
  const auto consider = [&](const plane_layout& layout) {
    const std::uint64_t making =
        layout.by_nibbles ? 0 : distant * (layout.cell == 1 ? 10 * layout.planes / 7 : 32);
    const std::uint64_t price = sample * (price_of_planes<Lazy>(layout, space) + making) / 16 +
                                outliers * price_of_outlier<Lazy>(layout, space);
    if (price >= least_price) return;
    best = layout;
    least_price = price;
  };
  for (std::size_t bytes = 1; bytes <= 8 || outliers != 0; ++bytes) {
    outliers -= heaps_in[bytes - 1];
    if (!must_pull && bytes <= 8 && std::has_single_bit(bytes))
      consider({.cell = bytes, .planes = 1, .is_pushed = true});
    consider({.cell = 1, .planes = bytes});
    if (chosen == kernel::avx512 && index_ceiling <= nibble_moves<Lazy>::most_indexes)
      consider({.cell = 1, .planes = bytes, .by_nibbles = true});
  }
  return {best, least_price / sample};
}

TAKEAWAY_LAZY
class plane_method final : public chunk_method {
 public:
  TAKEAWAY_COLD explicit plane_method(const settings& chosen)
      : pool_(chosen.threads),
        search_(resolve(chosen.kernel)),
        stock_(resolve(chosen.kernel), *this),
        early_(search_, stock_),
        learnt_(search_, stock_) {}

  std::size_t size() const noexcept override { return pool_.size(); }
  void run(std::size_t count, function_ref<void(std::size_t, std::size_t)> task,
           bool shares) override {
    pool_.run(count, task, shares);
  }

  std::size_t longest_proof() const noexcept override {
    return (std::max)(longest_proof_, early_.longest_proof());
  }

  void forget_space() noexcept override {
    declined_ = 0;
    candidates_.reset();
  }

  std::uint64_t solve(sparse_space& space, value_store& values, std::size_t size,
                      std::uint64_t dense_price, budget& meter) override {
    const std::size_t first = values.size();
    const bool splits = !space.amounts().splits.empty();
    if (first % least_chunk != 0 ||
        values.ceiling() > (splits ? most_witnessed_values : most_plane_values))
      return 0;
    if (declined_ != 0) {
      declined_ -= (std::min)(declined_, least_chunk);
      return 0;
    }
    const bool guesses = may_guess(space, values, size);
    const std::size_t wanted =
        guesses ? length_to_guess(space, first) : length_to_prove(space, first);
    const std::uint64_t affordable =
        std::max<std::uint64_t>(meter.work_left() / price_of_heap_, least_chunk);
    const auto most = static_cast<std::size_t>(std::min<std::uint64_t>(
        {wanted, size - first, most_chunk, first - space.amounts().most_taken, affordable}));
    const std::size_t length = most / least_chunk * least_chunk;
    if (length == 0) return 0;
    const std::uint64_t setting_up = set_up(space, values, guesses, dense_price, meter);
    if (!candidates_ || !prepare(space, values, length, meter)) return setting_up;
    const std::size_t last_failure = failed_;
    const std::uint64_t solving =
        guesses ? guess(space, values, length, meter) : prove_first(space, values, length, meter);
    since_layout_ += values.size() - first;
    price_of_heap_ = solving / length + 1;
    // After a wrong guess, the next chunk takes in the rare heap. A heap that reaches the ceiling
    // or leaves the window is for the dense method.
    if (values.size() < first + length && values.size() % least_chunk == 0 &&
        failed_ == last_failure)
      declined_ = 1;
    return setting_up + solving;
  }

 private:
  /// Guesses pay once this many heaps pass between rare ones.
  static constexpr std::size_t least_gap_to_guess = 8192;

  /// How many heaps are likely to come before the next rare one.
  static std::size_t expected_gap(const sparse_space& space, std::size_t heap) noexcept {
    if (space.has_window()) return SIZE_MAX;
    const move_span rare = space.rare_heaps();
    constexpr std::size_t gaps = 4;
    const std::size_t mean_gap =
        rare.size() <= gaps ? 0
                            : (space.last_rare() - rare[rare.size() - 1 - gaps].distance) / gaps;
    return (std::max)(heap - space.last_rare(), mean_gap);
  }

  bool may_guess(const sparse_space& space, const value_store& values,
                 std::size_t size) const noexcept {
    if (space.has_window() || space.amounts().splits.empty()) return true;
    const std::size_t heap = values.size();
    // Witnesses take the longer to learn, the more values and the more rare heaps there are.
    const auto worth_learning = std::min<std::uint64_t>(
        {384 * values.ceiling(), 192 * std::uint64_t{space.rare_count()}, 3 * most_chunk});
    return heap > failed_ && size >= worth_learning &&
           expected_gap(space, heap) >= (std::min)(least_gap_to_guess, heap - heap / 8);
  }

  /// The first chunks are short, as most witnesses are learnt on them.
  std::size_t length_to_guess(const sparse_space& space, std::size_t heap) const noexcept {
    return (std::min)(expected_gap(space, heap) / 4 * 3,
                      (std::max)(most_chunk / 8, guessed_heaps_));
  }

  /// Each rare heap is offered to the rest of its chunk, and the best colouring may still change.
  /// But each chunk also plans all the moves anew.
  static std::size_t length_to_prove(const sparse_space& space, std::size_t heap) noexcept {
    const std::size_t for_offers = 128 * (std::min)(expected_gap(space, heap), most_chunk);
    const std::size_t for_plan = space.move_count() / 4;
    return (std::max)(block_bytes, (std::min)((std::max)(for_offers, for_plan), heap / 4));
  }

  /// For how many heaps a layout is kept. The mix of values changes ever more slowly.
  static std::size_t life_of_layout(const sparse_space& space, const value_store& values) noexcept {
    constexpr std::size_t longest = 64 * most_chunk;
    return space.has_window() ? longest : (std::min)(values.size() / 4, longest);
  }

  /// Makes the planes fit the ceiling and the latest values, or drops them for a while if the dense
  /// method is the quicker. Returns the steps that it took.
  TAKEAWAY_NOINLINE std::uint64_t set_up(sparse_space& space, const value_store& values,
                                         bool guesses, std::uint64_t dense_price, budget& meter) {
    const auto ceiling = static_cast<std::size_t>(values.ceiling());
    std::uint64_t steps = 0;
    if (ceiling != std::exchange(ceiling_, ceiling)) {
      candidates_.reset();
      guessed_heaps_ = 0;
      if (!space.amounts().splits.empty()) steps = ceiling * most_chunk / 32;  // for the bitmaps
    }
    const bool is_fresh = since_layout_ < life_of_layout(space, values);
    if (guesses == std::exchange(guessed_, guesses) && candidates_ && is_fresh) return 0;
    since_layout_ = 0;
    const auto [priced, price] =
        choose_layout<Lazy>(space, values, ceiling, kernel::scalar, !guesses);
    // The proofs cost about as much as the planes, and twice as much while rare heaps come.
    if ((guesses ? 2 : 3) * price + ceiling / 2 > dense_price && !space.amounts().splits.empty()) {
      candidates_.reset();
      declined_ = life_of_layout(space, values) / 2;
      return 0;
    }
    if (priced != std::exchange(priced_, priced) || !candidates_)
      steps += priced.indexes() * most_chunk / 16;
    const kernel chosen = stock_.chosen_kernel();
    const plane_layout layout = choose_layout<Lazy>(space, values, ceiling, chosen, !guesses).first;
    if (candidates_ && candidates_->layout() == layout) return steps;
    candidates_.reset();
    auto fresh = owned<candidates<Lazy>>::make(space, layout, ceiling, chosen, *this);
    if (fresh->set_up(meter)) candidates_ = std::move(fresh);
    return steps;
  }

  /// Makes the proofs fit the next `length` heaps. False if the meter stopped.
  TAKEAWAY_COLD bool prepare(const sparse_space& space, const value_store& values,
                             std::size_t length, budget& meter) {
    if (space.amounts().splits.empty()) return true;
    const std::size_t last = (std::min)(values.size() + length, 2 * values.size() - 2);
    return (ceiling_ == stock_.ceiling() || stock_.set_ceiling(ceiling_, meter)) &&
           search_.prepare(space, values, last, meter);
  }

  /// The steps for the `count` candidates that stand after `values`, in a chunk of `length` heaps.
  /// They are those of the layout that any kernel can use, whichever was used, so that a limit
  /// stops at the same heap on every machine.
  std::uint64_t price_of_candidates(const sparse_space& space, const value_store& values,
                                    std::size_t count, std::size_t length) noexcept {
    std::uint64_t outliers = 0;  // as a sample shows them
    for (std::size_t place = 0, gap = count / 128 | 1; place < count; place += gap) {
      const auto value = static_cast<std::size_t>(values[values.size() + place]);
      if (space.colours().index_of(value) >= priced_.indexes()) outliers += gap;
    }
    // Heaps are marked in planes before the chunk, for each distant group, and for each new rare
    // heap.
    const std::size_t fresh = between(space.rare_heaps(), values.size(), SIZE_MAX).size();
    std::uint64_t marked = (std::min)(space.longest_move(), most_chunk) +
                           std::uint64_t{fresh} * space.amounts().splits.size() * length / 2;
    for (move_span rest = between(space.rare_heaps(), most_chunk, SIZE_MAX); !rest.empty();) {
      const move_span group = take_group(rest, length);
      marked += length + group.back().distance - group.front().distance;
    }
    const std::uint64_t price_of_64_marks = values.width() == 1 && priced_.cell == 1
                                                ? 8 + 3 * priced_.planes
                                                : 64 + priced_.indexes() / 4;
    const std::uint64_t planning = fresh == 0 ? 0 : price_of_planned_move * space.move_count();
    return count * price_of_planes<Lazy>(priced_, space) / 16 +
           outliers * price_of_outlier<Lazy>(priced_, space) + marked * price_of_64_marks / 64 +
           planning + 1;
  }

  // Each of the next two appends the proved values of a chunk, and returns the steps that it took.

  std::uint64_t prove_first(const sparse_space& space, value_store& values, std::size_t length,
                            budget& meter) {
    if (!early_.start(space, values, meter)) return 0;
    const std::size_t solved = candidates_->generate(values, length, &early_, meter);
    const std::uint64_t steps = price_of_candidates(space, values, solved, length);
    values.commit(solved);
    return steps + early_.take_steps();
  }

  std::uint64_t guess(const sparse_space& space, value_store& values, std::size_t length,
                      budget& meter) {
    const std::size_t first = values.size();
    const bool splits = !space.amounts().splits.empty();
    if (splits && !learnt_.start(space, values, meter)) return 0;
    const std::size_t guessed = candidates_->generate(values, length, nullptr, meter);
    const std::uint64_t steps = price_of_candidates(space, values, guessed, length);
    guessed_heaps_ = (std::min)(guessed_heaps_ + guessed, most_chunk);
    typename witnesses<Lazy>::verdict verdict{guessed, 0, 0};
    if (splits && guessed > 0) {
      // The witnesses read whole words of heaps, and need every value below the ceiling.
      std::fill_n(values.writable<char>() + (first + guessed) * values.width(),
                  (length - guessed) * values.width(), char{0});
      verdict = learnt_.verify(space.colours(), values, guessed);
      longest_proof_ = (std::max)(longest_proof_, verdict.distance);
    }
    if (verdict.proved < guessed && !space.has_window()) {
      failed_ = first + verdict.proved;
      verdict.proved -= verdict.proved % least_chunk;  // where the next chunk can start
    }
    values.commit(verdict.proved);
    return steps + verdict.steps;
  }

  thread_pool<Lazy> pool_;
  split_search<Lazy> search_;
  witness_stock<Lazy> stock_;
  early_witnesses<Lazy> early_;
  witnesses<Lazy> learnt_;
  owned<candidates<Lazy>> candidates_;
  plane_layout priced_;
  std::size_t ceiling_ = 0;             // the one that those two were made for
  std::size_t guessed_heaps_ = 0;       // with that ceiling, up to a chunk's worth
  std::size_t since_layout_ = 0;        // heaps since the layout of the planes was chosen
  bool guessed_ = false;                // whether it was chosen for guesses
  std::size_t failed_ = 0;              // the heap at which a guess was last wrong
  std::size_t declined_ = 0;            // how many heaps are left to the dense method
  std::uint64_t price_of_heap_ = 1000;  // in the last chunk
  std::size_t longest_proof_ = 0;
};

template <class Lazy>
owned<chunk_method> make_plane_method(const settings& chosen) {
  return owned<chunk_method>::make<plane_method<Lazy>>(chosen);
}

TAKEAWAY_COMPILED_ONCE(owned<chunk_method> make_plane_method<>(const settings&));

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
