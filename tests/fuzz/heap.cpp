#include <boost/multiprecision/cpp_int.hpp>
#include <vector>

#include "fuzz.hpp"
#include "takeaway/text/parse_heap.hpp"

// What fits in 64 bits must read the same in a type that cannot wrap.
void try_input(const std::string& bytes) {
  using big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                            boost::multiprecision::et_off>;
  const std::vector<std::uint64_t> narrow = takeaway::parse_heaps(bytes);
  insist(takeaway::parse_heaps<big>(bytes) == std::vector<big>(narrow.begin(), narrow.end()));
}
