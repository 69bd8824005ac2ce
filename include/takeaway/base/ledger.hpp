// The one count of the memory that a game, a table or a stream holds.
//
// Whatever can grow with a question is a `counted_vector`, or has a `claim` beside it. Neither can
// grow without the meter's consent, and each gives its bytes back when it goes. So no method adds
// up what it holds, or knows what the others do.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "takeaway/base/budget.hpp"

namespace takeaway::detail {

/// Bytes that stand in a ledger for as long as this lives. It is for memory that a `counted_vector`
/// cannot hold, such as what a user's states keep on the free store.
class claim {
 public:
  claim() = default;
  claim(claim&& other) noexcept : book_(std::move(other.book_)), bytes_(other.bytes_) {
    other.bytes_ = 0;
  }
  claim& operator=(claim&& other) noexcept {
    std::swap(book_, other.book_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~claim() { release(bytes_); }

  std::uint64_t bytes() const noexcept { return bytes_; }

  /// Stops the meter, and claims nothing, if there is no room for `more`.
  [[nodiscard]] bool add(std::uint64_t more, budget& meter) {
    if (!book_.is(meter.book())) move_to(meter.book());
    if (more > meter.bytes_allowed()) return meter.can_hold(more);
    book_.enter(more);
    bytes_ += more;
    return true;
  }

  void release(std::uint64_t fewer) noexcept {
    if (fewer != 0) book_.strike(fewer);
    bytes_ -= fewer;
  }

 private:
  /// A table that is handed to another owner counts there from its next growth on.
  TAKEAWAY_COLD void move_to(ledger& other) {
    if (bytes_ != 0) book_.strike(bytes_);
    book_ = other.shared();
    book_.enter(bytes_);
  }

  ledger book_;
  std::uint64_t bytes_ = 0;
};

/// A vector whose block stands in the ledger. A member that takes the meter returns false, stops
/// the meter and changes nothing if there is no room. While it moves, both blocks count.
template <class T>
class counted_vector : std::vector<T> {
  using items = std::vector<T>;

 public:
  using items::back, items::begin, items::capacity, items::clear, items::data, items::empty,
      items::end, items::erase, items::front, items::operator[], items::pop_back, items::size;
  using typename items::value_type;

  counted_vector() = default;
  counted_vector(counted_vector&&) noexcept = default;
  counted_vector& operator=(counted_vector&& other) noexcept {
    items::swap(other);
    std::swap(claim_, other.claim_);
    return *this;
  }

  [[nodiscard]] bool reserve(std::uint64_t count, budget& meter) {
    if (count <= capacity()) return true;
    const std::uint64_t old_block = claim_.bytes();
    if (!claim_.add(saturating_product(count, sizeof(T)), meter)) return false;
    items::reserve(static_cast<std::size_t>(count));
    claim_.release(old_block);
    return true;
  }

  /// New elements are value-initialised.
  [[nodiscard]] bool resize(std::uint64_t count, budget& meter) {
    if (count > capacity() && !grow(count, meter)) return false;
    items::resize(static_cast<std::size_t>(count));
    return true;
  }

  [[nodiscard]] bool push_back(T item, budget& meter) {
    if (size() == capacity() && !grow(std::uint64_t{size()} + 1, meter)) return false;
    items::push_back(std::move(item));
    return true;
  }

  /// Keeps the first `count` elements, and the block.
  void cut_to(std::size_t count) { erase(begin() + static_cast<std::ptrdiff_t>(count), end()); }

  /// Gives the block back.
  void reset() noexcept { *this = counted_vector(); }

 private:
  /// Doubles, or takes what room is left if that is enough for `count`.
  TAKEAWAY_NOINLINE bool grow(std::uint64_t count, budget& meter) {
    const std::uint64_t doubled = 2 * std::uint64_t{capacity()};
    return reserve((std::max)(count, (std::min)(doubled, meter.bytes_allowed() / sizeof(T))),
                   meter);
  }

  claim claim_;
};

}  // namespace takeaway::detail
