#pragma once

#include <algorithm>

namespace takeaway::detail {

/// Sorts a list that is short, or mostly in order already. It takes a small
/// part of the time that `std::sort` takes to compile.
template <class List, class Less>
void heap_sort(List& list, Less less) {
  if (std::is_sorted(list.begin(), list.end(), less)) return;
  std::partial_sort(list.begin(), list.end(), list.end(), less);
}

}  // namespace takeaway::detail
