// The proof that the candidates of a chunk are its values: each heap reaches every rare value below
// its candidate. By induction, all heaps before the first that fails are right.
//
// Each rare value has a list of witnesses (witness_list.hpp), which covers most of the heaps above
// it. For each heap left open, a move is sought alone. The values need nothing of each other, so
// threads share them out.
//
// The lists are learnt. A witness *pays* if the searches that it spares would cost more than it
// does. Witnesses are tried from the stock (witness_stock.hpp), and from the moves that searches
// find. Trials are paid for by a part of what the searches cost, and by what earlier trials have
// gained. Now and then, the witnesses that no longer pay are dropped.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/platform/threads.hpp"
#include "takeaway/sequence/octal/open_heaps.hpp"
#include "takeaway/sequence/octal/split_search.hpp"
#include "takeaway/sequence/octal/witness_stock.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class witnesses {
 public:
  struct verdict {
    std::size_t proved = 0;    ///< How many heaps of the chunk.
    std::size_t distance = 0;  ///< No proof went back further.
    std::uint64_t steps = 0;
  };

  static std::uint64_t bytes_for(std::size_t ceiling, std::size_t threads) noexcept {
    return std::uint64_t{ceiling} * 2048 + threads * (open_heaps<Lazy>::bytes + most_chunk / 8);
  }

  /// The arguments must outlive this.
  TAKEAWAY_COLD witnesses(const split_search<Lazy>& search, witness_stock<Lazy>& stock,
                          kernel chosen, thread_pool<Lazy>& threads)
      : search_(&search),
        stock_(&stock),
        bitmaps_(&stock.maps()),
        threads_(&threads),
        kernel_(chosen),
        lists_(stock.ceiling()),
        desks_(threads.size(), desk{{stock.maps(), chosen}}) {}

  /// Checks `count` candidates from heap `first` on. The values may be read up to a multiple of 64.
  verdict verify(const colouring& colours, const value_store& values, std::size_t first,
                 std::size_t count) {
    const std::size_t old_depth = depth_;
    set_depth((std::min)(bitmaps_->depth_at(first), search_->window()));
    bitmaps_->fill(values, first, depth_, (count + 63) / 64 * 64);
    first_ = first;
    count_ = count;
    length_ = whole_tiles(count);
    heaps_seen_ += count;
    prunes_ = heaps_seen_ >= next_pruning_ && count >= most_chunk / 4;
    if (prunes_) next_pruning_ = heaps_seen_ + (std::min)(15 * heaps_seen_, longest_unpruned);
    const std::uint64_t counting =
        prunes_ || depth_ != old_depth ? stock_->refresh(values, first, depth_) : 0;

    for (desk& each : desks_) {
      std::fill_n(each.above[0], length_, std::uint8_t{0});
      each.least_above = lists_.size();
      each.result = {count, depth_, 0};
    }
    const auto task = [&](std::size_t i, std::size_t thread) {
      const std::size_t wanted = lists_.size() - 1 - i;
      const std::uint8_t pattern = rare_places(colours, wanted, first);
      if (pattern != 0) prove(values, wanted, pattern, desks_[thread]);
    };
    threads_->run(lists_.size(), task, last_steps_ > least_steps_to_share);

    verdict all{count, 0, counting + lists_.size() * price_of_loads(4, length_ + depth_ / 8)};
    for (const desk& each : desks_) {
      all.proved = (std::min)(all.proved, each.result.proved);
      all.distance = (std::max)(all.distance, each.result.distance);
      all.steps += each.result.steps;
    }
    last_steps_ = all.steps;
    return all;
  }

 private:
  static constexpr std::uint64_t longest_unpruned = std::uint64_t{1} << 25;
  static constexpr std::uint64_t most_credit_kept = 300;
  static constexpr std::uint64_t least_steps_to_share = 200'000;

  static constexpr std::uint64_t price_of_loads(std::size_t loads, std::size_t length) noexcept {
    return std::uint64_t{loads} * length / 100;
  }

  /// What one thread works with.
  struct alignas(64) desk {
    open_heaps<Lazy> open;
    std::size_t witnessed = 0;           // the bytes of them that the witnesses are applied to
    byte_rows above{1, most_chunk / 8};  // the heaps with a value of `least_above` or more
    std::size_t least_above = 0;
    verdict result = {};
  };

  void set_depth(std::size_t depth) {
    if (std::exchange(depth_, depth) <= depth) return;
    const auto too_long = [this](std::uint32_t each) {
      return bitmaps_->distance_at(each) > depth_;
    };
    for (witness_list& list : lists_) {
      std::erase_if(list.aligned, too_long);
      std::erase_if(list.shifted, too_long);
    }
  }

  /// Proves that `wanted` is reached by the heaps above it, at the places of `pattern`.
  void prove(const value_store& values, std::size_t wanted, std::uint8_t pattern, desk& at) {
    std::uint8_t* above = at.above[0];
    for (; at.least_above > wanted + 1; --at.least_above) {
      dispatch<or_bytes>(kernel_, bitmaps_->row(at.least_above - 1), length_, above);
    }
    if (count_ % 8 != 0) above[count_ / 8] &= static_cast<std::uint8_t>(bit_for(count_) - 1);
    std::fill(above + (count_ + 7) / 8, above + length_, std::uint8_t{0});

    witness_list& list = lists_[wanted];
    std::vector<std::uint32_t> judged;
    if (prunes_) {
      judged = std::exchange(list.aligned, {});
      for (const std::uint32_t each : std::exchange(list.shifted, {})) judged.push_back(each);
    }
    at.witnessed = at.open.assign(above, pattern, length_, list);
    at.result.steps += price_of_loads(list.loads() + 8, at.witnessed) + at.open.size();
    // A large prime stride judges them in another order each time, so that none is always the last.
    for (std::size_t i = 0; i < judged.size(); ++i) {
      const auto turn = static_cast<std::size_t>((heaps_seen_ + i) * 7919 % judged.size());
      at.result.steps += at.open.price_of_trial();
      if (pays(list, judged[turn], at.open.strike(judged[turn]), at)) list.add(judged[turn]);
    }
    list.credit =
        (std::min)(list.credit, most_credit_kept) + at.open.size() * list.price_of_search / 8;
    try_stock(wanted, at);
    search_for_rest(values, wanted, at);
  }

  /// Seeks a move to `wanted` for each open heap, and tries it as a witness for the others.
  void search_for_rest(const value_store& values, std::size_t wanted, desk& at) {
    witness_list& list = lists_[wanted];
    std::uint64_t steps = 0;
    std::size_t searches = 0;
    for (; at.open.size() != 0; ++searches) {
      const std::size_t heap = first_ + at.open.take_first();
      const auto finding = search_->find(values, heap, wanted);
      steps += finding.steps;
      if (!finding.found) {
        at.result.proved = (std::min)(at.result.proved, heap - first_);
        break;
      }
      at.result.distance = (std::max)(at.result.distance, finding.distance);
      if (list.credit < at.open.price_of_trial() || finding.distance > depth_) continue;
      const auto large = static_cast<std::size_t>(values[heap - finding.distance]);
      try_out(list, bitmaps_->address(large, finding.distance), at);
    }
    at.result.steps += steps;
    list.price_of_search = (steps + 8 * list.price_of_search) / (searches + 8);
  }

  /// Goes on through the aligned witnesses of the stock while the credit lasts.
  void try_stock(std::size_t wanted, desk& at) {
    witness_list& list = lists_[wanted];
    const std::vector<std::size_t>& commonest = stock_->commonest();
    for (std::size_t turns = 0; turns < commonest.size() && at.open.size() > 1 &&
                                list.credit >= 2 * at.open.price_of_trial();) {
      const std::size_t large = commonest[list.next_rank % commonest.size()];
      const std::vector<std::uint32_t>& distances =
          stock_->with_small_value(large ^ wanted).aligned;
      if (list.next_distance < distances.size() && distances[list.next_distance] <= depth_) {
        try_out(list, bitmaps_->address(large, distances[list.next_distance++]), at);
      } else {
        ++turns;
        list.next_rank = (list.next_rank + 1) % commonest.size();
        list.next_distance = 0;
      }
    }
  }

  /// Adds `witness` to the list if it pays.
  static void try_out(witness_list& list, std::uint32_t witness, desk& at) {
    list.credit -= at.open.price_of_trial();
    at.result.steps += at.open.price_of_trial();
    const std::size_t covered = at.open.count_covered(witness);
    // Of many that are tried, some cover a heap by luck.
    if (covered == 0 || !pays(list, witness, covered - 1, at)) return;
    list.add(witness);
    list.credit += covered * list.price_of_search;
    at.result.steps += at.open.price_of_trial();
    at.open.strike(witness);
  }

  static bool pays(const witness_list& list, std::uint32_t witness, std::size_t covered,
                   const desk& at) noexcept {
    return covered * list.price_of_search >
           price_of_loads(witness_list::loads_for(witness), at.witnessed);
  }

  const split_search<Lazy>* search_;
  witness_stock<Lazy>* stock_;
  bitmaps<Lazy>* bitmaps_;
  thread_pool<Lazy>* threads_;
  kernel kernel_;
  std::vector<witness_list> lists_;  // by value
  std::vector<desk> desks_;          // by thread

  std::size_t first_ = 0;   // the chunk's first heap
  std::size_t count_ = 0;   // its heaps
  std::size_t length_ = 0;  // the bytes of a bitmap of them
  std::size_t depth_ = 0;   // the heaps before it that witnesses may use
  bool prunes_ = false;
  std::uint64_t heaps_seen_ = 0;
  std::uint64_t next_pruning_ = 0;
  std::uint64_t last_steps_ = 0;
};

}  // namespace takeaway::detail
