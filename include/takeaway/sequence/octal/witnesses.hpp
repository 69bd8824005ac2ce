// The proof that the candidates of a chunk are its values: each heap reaches every rare value below
// its candidate. By induction, all heaps before the first that fails are right.
//
// Each rare value has a list of witnesses (witness_stock.hpp), which covers most of the heaps above
// it. For each heap left open, a move is sought alone. The values need nothing of each other, so
// threads share them out.
//
// The lists are learnt. A witness *pays* if the searches that it spares would cost more than it
// does. Witnesses are tried from the stock, and from the moves that searches
// find. Trials are paid for by a part of what the searches cost, and by what earlier trials have
// gained. Now and then, the witnesses that no longer pay are dropped.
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

/// The witnesses for one value: first those whose addresses are multiples of 8, and then the
/// others.
struct witness_list {
  std::uint32_t* first;
  std::size_t aligned_count;
  std::size_t size;
  std::size_t room;

  std::uint64_t price_of_search;  ///< A running mean.
  std::uint64_t credit;           ///< The steps that may go on trying out witnesses.
  std::size_t next_rank;          ///< The next of the stock to be tried: its large part,
  std::size_t next_distance;      ///< and which of the witnesses with that part.

  std::span<std::uint32_t> aligned() const noexcept { return {first, aligned_count}; }
  std::span<std::uint32_t> shifted() const noexcept {
    return {first + aligned_count, first + size};
  }

  /// In rising order, the witnesses that read one bitmap follow each other.
  TAKEAWAY_NOINLINE void add(std::uint32_t witness) noexcept {
    const std::span<std::uint32_t> kind = witness % 8 == 0 ? aligned() : shifted();
    std::uint32_t* const place = std::lower_bound(kind.data(), kind.data() + kind.size(), witness);
    std::copy_backward(place, first + size, first + size + 1);
    *place = witness;
    ++size;
    if (witness % 8 == 0) ++aligned_count;
  }

  /// Empties a list that is at most half full. What it had stays in the other half, to be added
  /// again.
  std::span<const std::uint32_t> take_all() noexcept {
    aligned_count = 0;
    const std::span<const std::uint32_t> all(std::copy_backward(first, first + size, first + room),
                                             size);
    size = 0;
    return all;
  }

  static constexpr std::size_t loads_for(std::uint32_t witness) noexcept {
    return witness % 8 == 0 ? 1 : 3;
  }
  std::size_t loads() const noexcept { return aligned_count + 3 * (size - aligned_count); }
};

/// Writes to `open` those heaps of `needy` that stand at the places `pattern` has in each byte, and
/// that no witness covers. `length` is in bytes. Returns the bytes of the tiles that had such
/// heaps.
struct apply_witnesses {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const witness_list& list, const std::uint8_t* data,
                                              const std::uint8_t* needy, std::uint8_t pattern,
                                              std::size_t length, std::uint8_t* open) {
    using piece = lanes<Width, (std::min)(bitmap_tile, 8 * Width)>;
    std::size_t witnessed = 0;
    std::size_t counted_to = 0;
    for (std::size_t at = 0; at < length; at += sizeof(piece)) {
      piece heaps{};
      or_into(heaps, needy + at);
      TAKEAWAY_UNROLL(8)
      for (auto& part : heaps.part) part &= each_byte(pattern);
      store(open + at, heaps);
      if (!any_bit(heaps)) continue;
      if (at >= counted_to) witnessed += bitmap_tile;  // so that all kernels count alike
      counted_to = (at / bitmap_tile + 1) * bitmap_tile;
      piece covered{};
      for (const std::uint32_t witness : list.aligned()) or_into(covered, data + at + witness / 8);
      for (const std::uint32_t witness : list.shifted()) or_shifted(covered, data + at, witness);
      strike(heaps, covered);
      store(open + at, heaps);
    }
    return witnessed;
  }
};

/// How many heaps of `open` one witness covers. If it `strikes`, they are also taken out of it.
struct cover_bitmap {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(std::uint32_t witness, const std::uint8_t* data,
                                              std::uint8_t* open, std::size_t length,
                                              bool strikes) {
    using vector = typename lanes<Width>::vector;
    std::size_t count = 0;
    for (std::size_t tile = 0; tile < length; tile += bitmap_tile) {
      vector sums{};  // four in each word
      for (std::size_t at = tile; at < tile + bitmap_tile; at += Width) {
        lanes<Width> covered{};
        or_shifted(covered, data + at, witness);
        vector heaps;
        load(heaps, open + at);
        vector bits = covered.part[0] & heaps;
        if (strikes) store(open + at, heaps ^ bits);
        bits -= bits >> 1 & each_byte(0x55);
        bits = (bits & each_byte(0x33)) + (bits >> 2 & each_byte(0x33));
        bits = (bits + (bits >> 4)) & each_byte(0x0f);
        sums += (bits + (bits >> 8)) & 0x00ff00ff00ff00ff;
      }
      std::array<std::uint64_t, Width / 8> words{};
      std::memcpy(words.data(), &sums, Width);
      for (const std::uint64_t word : words) {
        count += static_cast<std::size_t>(word * 0x0001000100010001 >> 48);
      }
    }
    return count;
  }
};

/// Writes the places of the heaps in a bitmap of `length` bytes, and returns their number.
struct list_places {
  template <std::size_t Width>
  TAKEAWAY_VECTOR_BODY static std::size_t run(const std::uint8_t* bitmap, std::size_t length,
                                              std::uint16_t* places) {
    // Branches on single words would be guessed wrongly, so the words with a heap are noted first.
    using vector = typename lanes<Width>::vector;
    std::size_t count = 0;
    for (std::size_t tile = 0; tile < length; tile += bitmap_tile) {
      std::uint64_t occupied = 0;
      TAKEAWAY_UNROLL(8)
      for (std::size_t at = 0; at < bitmap_tile; at += Width) {
        vector words;
        load(words, bitmap + tile + at);
        occupied |= nonzero_words(words) << at / 8;
      }
      for (; occupied != 0; occupied &= occupied - 1) {
        const std::size_t at = tile + 8 * static_cast<std::size_t>(std::countr_zero(occupied));
        std::uint64_t word = 0;
        for (load(word, bitmap + at); word != 0; word &= word - 1) {
          places[count++] =
              static_cast<std::uint16_t>(8 * at + static_cast<std::size_t>(std::countr_zero(word)));
        }
      }
    }
    return count;
  }
};

/// The heaps of a chunk that are not yet shown to reach one rare value.
///
/// They are a bitmap, on which a witness costs the same however few they are. So once they are few,
/// witnesses are tried on a list of their places instead.
TAKEAWAY_LAZY
class open_heaps {
 public:
  std::size_t size() const noexcept { return size_; }

  /// Starts again, with the heaps of `needy` that stand at the places of `pattern` and that no
  /// witness of `list` covers. `length` is in bytes. Returns how many bytes had to be witnessed.
  std::size_t assign(const witness_stock<Lazy>& stock, const std::uint8_t* needy,
                     std::uint8_t pattern, std::size_t length, const witness_list& list) noexcept {
    maps_ = stock.data();
    kernel_ = stock.chosen_kernel();
    length_ = length;
    const std::size_t witnessed =
        dispatch<apply_witnesses>(kernel_, list, maps_, needy, pattern, length, bitmap_.data());
    size_ = 0;
    if (witnessed != 0) make_list();
    return witnessed;
  }

  /// The steps that `count_covered` and `strike` take.
  std::uint64_t price_of_trial() const noexcept { return 20 + (std::min)(size_, most_listed()); }

  std::size_t count_covered(std::uint32_t witness) noexcept {
    if (!is_few())
      return dispatch<cover_bitmap>(kernel_, witness, maps_, bitmap_.data(), length_, false);
    std::size_t count = 0;
    for (const std::uint16_t place : listed()) count += covers(witness, place);
    return count;
  }

  /// Takes out the heaps that `witness` covers, and returns their number.
  TAKEAWAY_NOINLINE std::size_t strike(std::uint32_t witness) noexcept {
    const std::size_t before = size_;
    if (!is_few()) {
      size_ -= dispatch<cover_bitmap>(kernel_, witness, maps_, bitmap_.data(), length_, true);
      is_listed_ = is_listed_ && size_ == before;
      return before - size_;
    }
    std::size_t kept = 0;
    for (const std::uint16_t place : listed()) {
      places_[next_ + kept] = place;
      kept += 1 - covers(witness, place);
    }
    size_ = kept;
    return before - kept;
  }

  /// Takes out the first heap, and returns its place.
  std::size_t take_first() noexcept {
    const std::size_t place = listed().front();
    bitmap_[place / 8] ^= bit_for(place);
    ++next_;
    --size_;
    return place;
  }

 private:
  /// A list of this many costs as much as the bitmap.
  std::size_t most_listed() const noexcept { return length_ / 32; }
  bool is_few() const noexcept { return size_ <= most_listed(); }

  std::size_t covers(std::uint32_t witness, std::size_t place) const noexcept {
    return std::size_t{maps_[(witness + place) / 8]} >> (witness + place) % 8 & 1;
  }

  void make_list() noexcept {
    size_ = dispatch<list_places>(kernel_, bitmap_.data(), length_, places_.data());
    next_ = 0;
    is_listed_ = true;
  }

  std::span<const std::uint16_t> listed() noexcept {
    if (!is_listed_) make_list();
    return {places_.data() + next_, size_};
  }

  const std::uint8_t* maps_;
  kernel kernel_;
  std::size_t size_;
  std::size_t length_;
  std::size_t next_;  // where the list starts
  bool is_listed_;
  alignas(
      64) std::array<std::uint8_t, most_chunk / 8> bitmap_;  // out of date once the heaps are few
  std::array<std::uint16_t, most_chunk> places_;
};

TAKEAWAY_LAZY
class witnesses {
 public:
  struct verdict {
    std::size_t proved;    ///< How many heaps of the chunk.
    std::size_t distance;  ///< No proof went back further.
    std::uint64_t steps;
  };

  /// The arguments must outlive this.
  witnesses(const split_search<Lazy>& search, witness_stock<Lazy>& stock) noexcept
      : search_(&search), stock_(&stock) {}

  /// Gets ready for the chunk that follows `values`. False if the meter stopped.
  TAKEAWAY_NOINLINE bool start(const sparse_space& space, const value_store& values,
                               budget& meter) {
    if (lists_.size() != stock_->ceiling()) {
      if (!desks_.resize(stock_->threads().size(), meter) ||
          !lists_.assign(stock_->ceiling(), meter))
        return false;
      for (witness_list& list : lists_) list.price_of_search = 30;
      heaps_seen_ = next_pruning_ = depth_ = 0;
    }
    const std::size_t depth = stock_->depth_at(values.size(), space.window());
    const std::size_t ahead = stock_->depth_at(2 * values.size(), space.window());
    if (!make_room(meter) || !distances_.assign(space.amounts(), values, depth, ahead, 8, meter))
      return false;
    if (depth < depth_) drop_longer_than(depth);
    if (std::exchange(depth_, depth) != depth) is_counted_ = false;
    return true;
  }

  /// Checks `count` candidates that stand in the room of `values`, and may be read up to a multiple
  /// of 64.
  verdict verify(const colouring& colours, const value_store& values, std::size_t count) {
    const std::size_t first = values.size();
    stock_->fill(values, first, depth_, (count + 63) / 64 * 64);
    first_ = first;
    count_ = count;
    length_ = whole_tiles(count);
    heaps_seen_ += count;
    prunes_ = heaps_seen_ >= next_pruning_ && count >= most_chunk / 4;
    if (prunes_) next_pruning_ = heaps_seen_ + (std::min)(15 * heaps_seen_, longest_unpruned);
    const std::uint64_t counting =
        prunes_ || !is_counted_ ? stock_->count_values(values, first) : 0;
    is_counted_ = true;

    for (desk& each : desks_) {
      std::fill_n(each.above.data(), length_, std::uint8_t{0});
      each.least_above = lists_.size();
      each.result = {count, depth_, 0};
    }
    const auto task = [&](std::size_t i, std::size_t thread) {
      const std::size_t wanted = lists_.size() - 1 - i;
      const std::uint8_t pattern = rare_places(colours, wanted, first);
      if (pattern != 0) prove(values, wanted, pattern, desks_[thread]);
    };
    stock_->threads().run(lists_.size(), task, last_steps_ > least_steps_to_share);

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
  struct desk {
    open_heaps<Lazy> open;
    std::size_t witnessed;  // the bytes of them that the witnesses are applied to
    alignas(64) std::array<std::uint8_t, most_chunk / 8> above;  // the heaps with a value of
                                                                 // `least_above` or more
    std::size_t least_above;
    verdict result;
  };

  /// Threads cannot ask the meter for room, so each list gets enough for a chunk beforehand.
  bool make_room(budget& meter) {
    constexpr std::size_t spare = 256;
    std::size_t total = 0;
    bool is_enough = true;
    for (const witness_list& list : lists_) {
      total += 3 * list.size + 2 * spare;
      is_enough = is_enough && list.room >= 2 * list.size + spare;
    }
    if (is_enough) return true;
    counted_array<std::uint32_t> wider;
    if (!wider.reserve(total, meter)) return false;
    std::uint32_t* next = wider.data();
    for (witness_list& list : lists_) {
      std::copy_n(list.first, list.size, next);
      list.first = next;
      next += list.room = 3 * list.size + 2 * spare;
    }
    addresses_ = std::move(wider);
    return true;
  }

  TAKEAWAY_COLD void drop_longer_than(std::size_t depth) noexcept {
    for (witness_list& list : lists_) {
      for (const std::uint32_t each : list.take_all()) {
        if (stock_->distance_at(each) <= depth) list.add(each);
      }
    }
  }

  /// Proves that `wanted` is reached by the heaps above it, at the places of `pattern`.
  void prove(const value_store& values, std::size_t wanted, std::uint8_t pattern, desk& at) {
    std::uint8_t* above = at.above.data();
    for (; at.least_above > wanted + 1; --at.least_above) {
      dispatch<or_bytes>(stock_->chosen_kernel(), stock_->row(at.least_above - 1), length_, above);
    }
    if (count_ % 8 != 0) above[count_ / 8] &= static_cast<std::uint8_t>(bit_for(count_) - 1);
    std::fill(above + (count_ + 7) / 8, above + length_, std::uint8_t{0});

    witness_list& list = lists_[wanted];
    const auto judged = prunes_ ? list.take_all() : std::span<const std::uint32_t>();
    at.witnessed = at.open.assign(*stock_, above, pattern, length_, list);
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
      try_out(list, stock_->address(large, finding.distance), at);
    }
    at.result.steps += steps;
    list.price_of_search = (steps + 8 * list.price_of_search) / (searches + 8);
  }

  /// Goes on through the aligned witnesses of the stock while the credit lasts.
  void try_stock(std::size_t wanted, desk& at) {
    witness_list& list = lists_[wanted];
    const std::span<const std::size_t> commonest = stock_->commonest();
    for (std::size_t turns = 0; turns < commonest.size() && at.open.size() > 1 &&
                                list.credit >= 2 * at.open.price_of_trial();) {
      const std::size_t large = commonest[list.next_rank % commonest.size()];
      const std::span<const std::uint32_t> distances = distances_[large ^ wanted];
      if (list.next_distance < distances.size()) {
        try_out(list, stock_->address(large, distances[list.next_distance++]), at);
      } else {
        ++turns;
        list.next_rank = (list.next_rank + 1) % commonest.size();
        list.next_distance = 0;
      }
    }
  }

  /// Adds `witness` to the list if it pays.
  TAKEAWAY_NOINLINE static void try_out(witness_list& list, std::uint32_t witness, desk& at) {
    list.credit -= at.open.price_of_trial();
    at.result.steps += at.open.price_of_trial();
    const std::size_t covered = at.open.count_covered(witness);
    // Of many that are tried, some cover a heap by luck.
    if (covered == 0 || list.size == list.room || !pays(list, witness, covered - 1, at)) return;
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
  witness_distances<Lazy> distances_;       // of the aligned witnesses
  counted_array<witness_list> lists_;       // by value
  counted_array<std::uint32_t> addresses_;  // the room of all those lists
  counted_array<desk> desks_;               // by thread

  std::size_t first_ = 0;    // the chunk's first heap
  std::size_t count_ = 0;    // its heaps
  std::size_t length_ = 0;   // the bytes of a bitmap of them
  std::size_t depth_ = 0;    // the heaps before it that witnesses may use
  bool is_counted_ = false;  // whether the commonest values were found at that depth
  bool prunes_ = false;
  std::uint64_t heaps_seen_ = 0;
  std::uint64_t next_pruning_ = 0;
  std::uint64_t last_steps_ = 0;
};

}  // namespace takeaway::detail
