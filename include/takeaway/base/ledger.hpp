// The one count of the memory that a game, a table or a stream holds.
//
// Whatever can grow with a question is a `counted_vector` or a `counted_array`, or has a `claim`
// beside it. None can grow without the meter's consent, and each gives its bytes back when it goes.
// So no method adds up what it holds, or knows what the others do.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <type_traits>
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
  [[nodiscard]] TAKEAWAY_NOINLINE bool add(std::uint64_t more, budget& meter) {
    if (!book_.is(meter.book())) move_to(meter.book());
    if (more > meter.bytes_allowed()) return meter.can_hold(more);
    book_.enter(more);
    bytes_ += more;
    return true;
  }

  /// For a total that changes too often to enter each change.
  [[nodiscard]] bool set_to(std::uint64_t total, budget& meter) {
    if (total > bytes_) return add(total - bytes_, meter);
    release(bytes_ - total);
    return true;
  }

  void release(std::uint64_t fewer) noexcept {
    if (fewer != 0) book_.strike(fewer);
    bytes_ -= fewer;
  }

  /// Adds all of `other`, which has some bytes, to this.
  void take_over(claim& other) {
    if (!book_.is(other.book_)) move_to(other.book_);
    bytes_ += std::exchange(other.bytes_, 0);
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

  /// So that the next `more` elements are sure to fit.
  [[nodiscard]] bool make_room(std::uint64_t more, budget& meter) {
    return more <= capacity() - size() || grow(size() + more, meter);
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

/// `std::realloc`, which can grow a large block in place, so that the peak is one copy and not two.
inline void* reallocated(void* block, std::size_t bytes) {
  void* grown = std::realloc(block, std::max<std::size_t>(bytes, 1));
  if (grown != nullptr) return grown;
  throw_if_possible(std::bad_alloc());
  raise(limit_error(resource::memory, "the machine ran out of memory"));
}

/// The bytes of a `counted_array`.
class counted_block {
 public:
  counted_block() = default;
  counted_block(counted_block&& other) noexcept { *this = std::move(other); }
  counted_block& operator=(counted_block&& other) noexcept {
    std::swap(allocated_, other.allocated_);
    std::swap(data_, other.data_);
    std::swap(claim_, other.claim_);
    return *this;
  }
  TAKEAWAY_NOINLINE ~counted_block() { std::free(allocated_); }

  std::uint8_t* data() const noexcept { return data_; }
  std::uint64_t capacity() const noexcept { return claim_.bytes(); }

  /// Makes room for `bytes`, and keeps the first `kept`. Unless it `is_exact`, a little more than
  /// asked keeps a run of small steps linear.
  TAKEAWAY_NOINLINE bool reserve(std::uint64_t bytes, std::size_t kept, budget& meter,
                                 bool is_exact = false) {
    if (bytes <= capacity()) return true;
    const std::uint64_t ample = (std::min)(capacity() / 8 + line, meter.bytes_allowed() / 2);
    claim more;  // gives its bytes back if the machine has none
    if (!more.add((std::max)(bytes - capacity(), is_exact ? 0 : ample), meter)) return false;
    const std::ptrdiff_t old_skew = data_ - allocated_;
    allocated_ = static_cast<std::uint8_t*>(
        reallocated(allocated_, static_cast<std::size_t>(capacity() + more.bytes()) + line));
    data_ = allocated_ + (0 - reinterpret_cast<std::uintptr_t>(allocated_)) % line;
    if (data_ != allocated_ + old_skew) std::memmove(data_, allocated_ + old_skew, kept);
    claim_.take_over(more);
    return true;
  }

 private:
  static constexpr std::size_t line = 64;

  std::uint8_t* allocated_ = nullptr;
  std::uint8_t* data_ = nullptr;
  claim claim_;
};

/// Working memory for vector code: plain items that start on a cache line and grow in place. It
/// answers to the meter as a `counted_vector` does, but one body serves all types of item, so it is
/// far quicker to compile. New items are zero bytes.
template <class T>
  requires std::is_trivially_copyable_v<T> && std::is_trivially_default_constructible_v<T>
class counted_array {
 public:
  counted_array() = default;
  counted_array(counted_array&& other) noexcept { *this = std::move(other); }
  counted_array& operator=(counted_array&& other) noexcept {
    block_ = std::move(other.block_);
    std::swap(size_, other.size_);
    return *this;
  }

  std::size_t size() const noexcept { return size_; }
  bool empty() const noexcept { return size_ == 0; }
  T* data() const noexcept { return reinterpret_cast<T*>(block_.data()); }
  T* begin() const noexcept { return data(); }
  T* end() const noexcept { return data() + size_; }
  T& operator[](std::size_t place) const noexcept { return data()[place]; }
  T& back() const noexcept { return data()[size_ - 1]; }

  [[nodiscard]] bool reserve(std::uint64_t count, budget& meter) {
    return block_.reserve(saturating_product(count, sizeof(T)), size_ * sizeof(T), meter);
  }

  [[nodiscard]] TAKEAWAY_NOINLINE bool resize(std::uint64_t count, budget& meter) {
    if (count > size_) {
      if (!reserve(count, meter)) return false;
      std::memset(end(), 0, static_cast<std::size_t>(count - size_) * sizeof(T));
    }
    size_ = static_cast<std::size_t>(count);
    return true;
  }

  /// Makes it `count` new items, or else none.
  [[nodiscard]] bool assign(std::uint64_t count, budget& meter) {
    size_ = 0;
    return resize(count, meter);
  }

  [[nodiscard]] bool push_back(T item, budget& meter) {
    if ((size_ + 1) * sizeof(T) > block_.capacity() && !reserve(size_ + 1, meter)) return false;
    data()[size_++] = item;
    return true;
  }

  /// Keeps the first `count` items, and the block.
  void cut_to(std::size_t count) noexcept { size_ = count; }

 private:
  counted_block block_;
  std::size_t size_ = 0;
};

}  // namespace takeaway::detail
