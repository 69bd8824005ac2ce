// The heaps that a move leaves, held so that making a move allocates nothing.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <utility>
#include <vector>

#include "takeaway/base/heap.hpp"
#include "takeaway/platform/config.hpp"

namespace takeaway {

/// A list that keeps up to two heaps in itself, which is all that most moves leave. It
/// converts to and from a `std::vector`, and compares with one.
template <heap_type H>
class heap_parts {
 public:
  using value_type = H;
  using iterator = H*;
  using const_iterator = const H*;

  heap_parts() = default;
  heap_parts(const heap_parts& other) : heap_parts(other.begin(), other.end()) {}
  heap_parts(heap_parts&& other) noexcept
      : few_(std::move(other.few_)),
        size_(std::exchange(other.size_, 0)),
        many_(std::exchange(other.many_, nullptr)) {}
  heap_parts& operator=(heap_parts other) noexcept {
    std::swap(few_, other.few_);
    std::swap(size_, other.size_);
    std::swap(many_, other.many_);
    return *this;
  }
  ~heap_parts() { delete[] many_; }

  heap_parts(std::initializer_list<H> parts) : heap_parts(parts.begin(), parts.end()) {}
  heap_parts(const std::vector<H>& parts) : heap_parts(parts.begin(), parts.end()) {}

  template <std::input_iterator Iterator>
  heap_parts(Iterator first, Iterator last) : heap_parts() {
    for (; first != last; ++first) push_back(static_cast<H>(*first));
  }

  operator std::vector<H>() const { return std::vector<H>(begin(), end()); }

  std::size_t size() const noexcept { return size_; }
  bool empty() const noexcept { return size() == 0; }
  H* data() noexcept { return many_ == nullptr ? few_.data() : many_; }
  const H* data() const noexcept { return many_ == nullptr ? few_.data() : many_; }
  H* begin() noexcept { return data(); }
  const H* begin() const noexcept { return data(); }
  H* end() noexcept { return data() + size(); }
  const H* end() const noexcept { return data() + size(); }
  H& operator[](std::size_t index) noexcept { return data()[index]; }
  const H& operator[](std::size_t index) const noexcept { return data()[index]; }
  H& front() noexcept { return *begin(); }
  const H& front() const noexcept { return *begin(); }
  H& back() noexcept { return *(end() - 1); }
  const H& back() const noexcept { return *(end() - 1); }

  void push_back(H part) {
    if (size_ < few_.size()) {
      few_[size_++] = std::move(part);
    } else {
      add_to_many(std::move(part));
    }
  }

  void clear() noexcept { *this = {}; }

  friend bool operator==(const heap_parts& a, const heap_parts& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  TAKEAWAY_COLD void add_to_many(H part) {
    if (std::has_single_bit(size_)) {
      H* const larger = new H[2 * size_];
      std::move(begin(), end(), larger);
      delete[] std::exchange(many_, larger);
    }
    many_[size_++] = std::move(part);
  }

  std::array<H, 2> few_{};
  std::size_t size_ = 0;
  H* many_ = nullptr;  // all of them, once there are more; the room is a power of two
};

}  // namespace takeaway
