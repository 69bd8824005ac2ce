#pragma once

#include <algorithm>

namespace takeaway::detail {

/// Sorts in O(n log n), and a sorted list in one pass. It runs slower than `std::sort`, but
/// compiles in a small part of the time.
template <class List, class Less>
void lean_sort(List& list, Less less) {
  if (std::is_sorted(list.begin(), list.end(), less)) return;
  std::partial_sort(list.begin(), list.end(), list.end(), less);
}

}  // namespace takeaway::detail
