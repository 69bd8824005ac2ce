// The proof that the candidates of a chunk are its values: each heap reaches every rare value below
// its candidate. By induction, all heaps before the first that fails are right.
//
// Each rare value has a list of witnesses (witness_list.hpp), which covers most of the heaps above
// it. For each heap left open, a move is sought alone. The values need nothing of each other, so
// threads share them out.
//
// The lists are learnt. Every witness leaves about the same fraction of heaps open, so a list is
// best when the searches cost about a quarter as much as the list. While they cost more, the moves
// of an open heap are tried as witnesses, and the one that covers most of the others joins.
// Now and then, those that no longer pay their way are dropped.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takeaway/grundy/octal/split_search.hpp"
#include "takeaway/grundy/octal/witness_list.hpp"
#include "takeaway/platform/threads.hpp"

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
    return std::uint64_t{ceiling} * ((bitmaps<Lazy>::depth_for(ceiling) + most_chunk) / 8 + 1024) +
           threads * 3 * most_chunk;
  }

  /// For values below `ceiling`. The other arguments must outlive this.
  witnesses(const move_table& amounts, const split_search<Lazy>& search, std::size_t ceiling,
            kernel chosen, thread_pool<Lazy>& threads)
      : amounts_(&amounts),
        search_(&search),
        threads_(&threads),
        kernel_(chosen),
        bitmaps_(ceiling),
        lists_(ceiling),
        desks_(threads.size()) {}

  std::uint64_t bytes() const noexcept { return bytes_for(lists_.size(), desks_.size()); }

  /// Checks `count` candidates from heap `first` on. The values may be read up to a multiple of 64.
  template <class Value>
  verdict verify(const colouring& colours, const Value* value, std::size_t first,
                 std::size_t count) {
    // A witness must set aside the smaller part, so that the parts differ and both are there.
    set_depth((std::min)({bitmaps_.depth(), (first - 1) / 2, search_->window()}) / 64 * 64);
    bitmaps_.fill(value + first, depth_, (count + 63) / 64 * 64, kernel_);
    first_ = first;
    count_ = count;
    length_ = whole_tiles(count);
    heaps_seen_ += count;
    prunes_ = heaps_seen_ >= next_pruning_ && count >= most_chunk / 4;
    if (prunes_) next_pruning_ = heaps_seen_ + (std::min)(3 * heaps_seen_, longest_unpruned);

    for (desk& each : desks_) {
      std::fill_n(each.rows[0], length_, std::uint8_t{0});
      each.least_above = lists_.size();
      each.result = {count, depth_, 0};
    }
    const auto task = [&](std::size_t i, std::size_t thread) {
      const std::size_t wanted = lists_.size() - 1 - i;
      const unsigned pattern = (colours.is_common(wanted, first) ? 0U : 0x55U) |
                               (colours.is_common(wanted, first + 1) ? 0U : 0xaaU);
      if (pattern != 0) prove(value, wanted, static_cast<std::uint8_t>(pattern), desks_[thread]);
    };
    threads_->run(lists_.size(), task, last_steps_ > least_steps_to_share);

    verdict all{count, 0, lists_.size() * price_of_loads(4, length_ + depth_ / 8)};
    for (const desk& each : desks_) {
      all.proved = (std::min)(all.proved, each.result.proved);
      all.distance = (std::max)(all.distance, each.result.distance);
      all.steps += each.result.steps;
    }
    last_steps_ = all.steps;
    return all;
  }

 private:
  static constexpr std::size_t contestants = 4;
  static constexpr std::uint64_t longest_unpruned = std::uint64_t{1} << 25;
  static constexpr std::uint64_t least_steps_to_share = 200'000;

  static constexpr std::uint64_t price_of_loads(std::size_t loads, std::size_t length) noexcept {
    return std::uint64_t{loads} * length / 100;
  }

  /// What one thread works with.
  struct alignas(64) desk {
    byte_rows rows{2, most_chunk / 8};  // the heaps with `least_above` or more, and the open heaps
    std::size_t least_above = 0;
    std::vector<std::uint16_t> places = std::vector<std::uint16_t>(most_chunk);
    std::vector<std::uint32_t> entries;
    verdict result;
  };

  void set_depth(std::size_t depth) {
    if (std::exchange(depth_, depth) <= depth) return;
    const auto too_long = [this](std::uint32_t each) {
      return bitmaps_.distance_at(each) > depth_;
    };
    for (witness_list& list : lists_) {
      std::erase_if(list.aligned, too_long);
      std::erase_if(list.shifted, too_long);
    }
  }

  /// Proves that `wanted` is reached by the heaps above it, at the places of `pattern`.
  template <class Value>
  void prove(const Value* value, std::size_t wanted, std::uint8_t pattern, desk& at) {
    std::uint8_t* above = at.rows[0];
    std::uint8_t* open = at.rows[1];
    for (; at.least_above > wanted + 1; --at.least_above) {
      dispatch<or_bytes>(kernel_, bitmaps_.row(at.least_above - 1), length_, above);
    }
    if (count_ % 8 != 0) above[count_ / 8] &= static_cast<std::uint8_t>(bit_for(count_) - 1);
    std::fill(above + (count_ + 7) / 8, above + length_, std::uint8_t{0});

    witness_list& list = lists_[wanted];
    witness_list tried;
    if (prunes_) {
      tried.aligned.swap(list.aligned);
      tried.shifted.swap(list.shifted);
    }
    const std::size_t witnessed =
        dispatch<apply_witnesses>(kernel_, list, bitmaps_.data(), above, pattern, length_, open);
    if (witnessed == 0 && !prunes_) return;
    at.result.steps += price_of_loads(list.loads() + 8, witnessed);
    // Each pruning turns the order round, so the witnesses take turns at being judged last.
    for (std::vector<std::uint32_t>* old : {&tried.aligned, &tried.shifted}) {
      std::reverse(old->begin(), old->end());
      for (const std::uint32_t each : *old) {
        if (pays(list, each, covered_by(each, at, true), witnessed)) list.add(each);
      }
    }

    const std::size_t left = learn(value, wanted, witnessed, at);
    std::uint64_t searched = 0;
    for (std::size_t i = 0; i < left; ++i) {
      const auto finding = search_->find(value, first_ + at.places[i], wanted);
      at.result.steps += finding.steps;
      if (!finding.found) {
        at.result.proved = std::min<std::size_t>(at.result.proved, at.places[i]);
        return;
      }
      at.result.distance = (std::max)(at.result.distance, finding.distance);
      searched += finding.steps;
    }
    list.price_of_search = (searched + 8 * list.price_of_search) / (left + 8);
  }

  std::size_t covered_by(std::uint32_t witness, desk& at, bool strike) const noexcept {
    at.result.steps += price_of_loads(6, length_);
    return dispatch<count_covered>(kernel_, witness, bitmaps_.data(), at.rows[1], length_, strike);
  }

  static bool pays(const witness_list& list, std::uint32_t witness, std::size_t covered,
                   std::size_t witnessed) noexcept {
    return covered * list.price_of_search >
           price_of_loads(witness_list::loads_for(witness), witnessed);
  }

  /// Adds witnesses for as long as that has earned its cost. Lists the heaps that are still open
  /// then, and returns their number.
  template <class Value>
  std::size_t learn(const Value* value, std::size_t wanted, std::size_t witnessed, desk& at) {
    witness_list& list = lists_[wanted];
    const std::uint8_t* open = at.rows[1];
    const std::size_t listed = dispatch<list_places>(kernel_, open, length_, at.places.data());
    const std::uint64_t price_of_contest =
        200 + 12 * list.price_of_search + price_of_loads(6 * contestants, length_);
    std::size_t left = listed;
    for (std::size_t next = listed;;) {
      const std::uint64_t owed = list.wasted + left * list.price_of_search;
      const std::uint64_t waste =
          owed - (std::min)(owed, price_of_loads(list.loads(), witnessed) / 4);
      while (next > 0 && (open[at.places[next - 1] / 8] & bit_for(at.places[next - 1])) == 0)
        --next;
      if (waste < price_of_contest || left < 2 || next == 0) {
        list.wasted = (std::min)(waste, 2 * price_of_contest);
        break;
      }
      list.wasted -= (std::min)(list.wasted, price_of_contest);
      enter_moves(value, first_ + at.places[--next], wanted, at);
      std::uint32_t best = 0;
      std::size_t most = 0;
      for (const std::uint32_t entry : at.entries) {
        const std::size_t covered = covered_by(entry, at, false);
        if (covered * list.loads_for(best) <= most * list.loads_for(entry)) continue;
        best = entry;
        most = covered;
      }
      // The heap that proposed the witness is no evidence for it.
      if (most > 0 && pays(list, best, most - 1, witnessed)) {
        list.add(best);
        left -= covered_by(best, at, true);
      } else if (left * list.price_of_search < 4 * (listed - next) * price_of_contest) {
        list.wasted = 0;
        break;
      }
    }
    return left == listed ? left : dispatch<list_places>(kernel_, open, length_, at.places.data());
  }

  /// Lists some witnesses that cover `heap`: aligned ones, if there are any.
  template <class Value>
  void enter_moves(const Value* value, std::size_t heap, std::size_t wanted, desk& at) const {
    at.entries.clear();
    for (const std::size_t take : amounts_->shrinks) {
      if (take > depth_ || value[heap - take] != wanted || at.entries.size() == 2) continue;
      at.entries.push_back(bitmaps_.address(wanted, take));
    }
    // The search is far quicker than the loop below, and tells where that need start.
    const auto nearest = search_->find(value, heap, wanted);
    at.result.steps += nearest.steps;
    if (!nearest.found) return;
    const std::size_t passed =
        nearest.distance -
        (std::min)(nearest.distance, amounts_->most_taken + scan_pairs::piece_bytes);
    const std::size_t shrinks = at.entries.size();
    for (std::size_t shift = 0; shift < 8 && at.entries.size() == shrinks; ++shift) {
      for (const std::size_t take : amounts_->splits) {
        const Value* whole = value + (heap - take);
        const std::size_t start = passed + 8 - (passed + take + shift) % 8;
        std::size_t last =
            (std::min)(depth_ - (std::min)(depth_, take), shift == 0 ? depth_ : nearest.distance);
        std::size_t part = start;
        for (std::size_t hits = 0; hits * amounts_->splits.size() < contestants;
             ++hits, part += 8) {
          while (part <= last && std::size_t{value[part]} != (*(whole - part) ^ wanted)) part += 8;
          if (part > last) break;
          at.entries.push_back(bitmaps_.address(*(whole - part), part + take));
          last = (std::min)(last, start + count_ / 4);  // a short chunk cannot tell which is best
        }
        at.result.steps += (part - start) / 8;
      }
    }
  }

  const move_table* amounts_;
  const split_search<Lazy>* search_;
  thread_pool<Lazy>* threads_;
  kernel kernel_;
  bitmaps<Lazy> bitmaps_;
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
