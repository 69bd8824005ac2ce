// Follows a program, and checks a huge heap before that starts.
#include <cassert>
#include <takeaway/big.hpp>

const bool is_checked = [] {
  const takeaway::game range{takeaway::take_up_to{6}};
  assert(range.grundy({takeaway::parse_heap<takeaway::big>("1e30")}) == takeaway::nimber{1});
  return true;
}();
