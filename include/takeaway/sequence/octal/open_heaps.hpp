// The heaps of a chunk that are not yet shown to reach one rare value.
//
// They are a bitmap, on which a witness costs the same however few they are. So once they are few,
// witnesses are tried on a list of their places instead.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "takeaway/sequence/octal/witness_list.hpp"

namespace takeaway::detail {

TAKEAWAY_LAZY
class open_heaps {
 public:
  static constexpr std::size_t bytes = 2 * most_chunk + most_chunk / 8;

  /// `maps` must outlive this.
  open_heaps(const bitmaps<Lazy>& maps, kernel chosen) : maps_(&maps), kernel_(chosen) {}

  std::size_t size() const noexcept { return size_; }

  /// Starts again, with the heaps of `needy` that stand at the places of `pattern` and that no
  /// witness of `list` covers. `length` is in bytes. Returns how many bytes had a needy heap.
  std::size_t assign(const std::uint8_t* needy, std::uint8_t pattern, std::size_t length,
                     const witness_list& list) noexcept {
    length_ = length;
    const std::size_t witnessed =
        dispatch<apply_witnesses>(kernel_, list, maps_->data(), needy, pattern, length, bitmap_[0]);
    size_ = 0;
    if (witnessed != 0) make_list();
    return witnessed;
  }

  /// The steps that `count_covered` and `strike` take.
  std::uint64_t price_of_trial() const noexcept { return 20 + (std::min)(size_, most_listed()); }

  std::size_t count_covered(std::uint32_t witness) noexcept {
    if (!is_few())
      return dispatch<cover_bitmap>(kernel_, witness, maps_->data(), bitmap_[0], length_, false);
    std::size_t count = 0;
    for (const std::uint16_t place : listed()) count += covers(witness, place);
    return count;
  }

  /// Takes out the heaps that `witness` covers, and returns their number.
  std::size_t strike(std::uint32_t witness) noexcept {
    const std::size_t before = size_;
    if (!is_few()) {
      size_ -= dispatch<cover_bitmap>(kernel_, witness, maps_->data(), bitmap_[0], length_, true);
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
    bitmap_[0][place / 8] ^= bit_for(place);
    ++next_;
    --size_;
    return place;
  }

 private:
  /// A list of this many costs as much as the bitmap.
  std::size_t most_listed() const noexcept { return length_ / 32; }
  bool is_few() const noexcept { return size_ <= most_listed(); }

  std::size_t covers(std::uint32_t witness, std::size_t place) const noexcept {
    return std::size_t{maps_->data()[(witness + place) / 8]} >> (witness + place) % 8 & 1;
  }

  void make_list() noexcept {
    size_ = dispatch<list_places>(kernel_, bitmap_[0], length_, places_.data());
    next_ = 0;
    is_listed_ = true;
  }

  std::span<const std::uint16_t> listed() noexcept {
    if (!is_listed_) make_list();
    return {places_.data() + next_, size_};
  }

  const bitmaps<Lazy>* maps_;
  kernel kernel_;
  std::size_t size_ = 0;

  byte_rows bitmap_{1, most_chunk / 8};  // out of date once the heaps are few
  std::size_t length_ = 0;

  std::vector<std::uint16_t> places_ = std::vector<std::uint16_t>(most_chunk);
  std::size_t next_ = 0;  // where the list starts
  bool is_listed_ = false;
};

}  // namespace takeaway::detail
