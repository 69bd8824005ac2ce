// The heaps that a move leaves, held so that making a move allocates nothing.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <utility>
#include <vector>

#include "takeaway/base/heap.hpp"

namespace takeaway {

/// A list that keeps up to three heaps in itself, which is all that a built-in rule leaves. It
/// converts to and from a `std::vector`, and compares with one.
template <heap_type H>
class heap_parts {
 public:
  using value_type = H;
  using iterator = H*;
  using const_iterator = const H*;

  heap_parts() = default;
  heap_parts(std::initializer_list<H> parts) : heap_parts(parts.begin(), parts.end()) {}
  heap_parts(const std::vector<H>& parts) : heap_parts(parts.begin(), parts.end()) {}

  template <std::input_iterator Iterator>
  heap_parts(Iterator first, Iterator last) {
    for (; first != last; ++first) push_back(static_cast<H>(*first));
  }

  operator std::vector<H>() const { return std::vector<H>(begin(), end()); }

  std::size_t size() const noexcept { return many_.empty() ? few_size_ : many_.size(); }
  bool empty() const noexcept { return size() == 0; }
  H* data() noexcept { return many_.empty() ? few_.data() : many_.data(); }
  const H* data() const noexcept { return many_.empty() ? few_.data() : many_.data(); }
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
    if (few_size_ < few_.size()) {
      few_[few_size_++] = std::move(part);
    } else {
      add_to_many(std::move(part));
    }
  }

  void clear() noexcept {
    few_size_ = 0;
    many_.clear();
  }

  friend bool operator==(const heap_parts& a, const heap_parts& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  TAKEAWAY_COLD void add_to_many(H part) {
    std::vector<H> longer(size() + 1);
    *std::move(begin(), end(), longer.begin()) = std::move(part);
    many_ = std::move(longer);
  }

  std::array<H, 3> few_{};
  std::size_t few_size_ = 0;
  std::vector<H> many_;  // all of them, once there are more
};

}  // namespace takeaway
