// Any bytes as a move, a position of a sum and a list of heaps.
#include <boost/multiprecision/cpp_int.hpp>
#include <sstream>
#include <vector>

#include "fuzz.hpp"
#include "takeaway/text/parse_position.hpp"

// What is read prints as text that reads the same. What fits in 64 bits must read the same in a
// type that cannot wrap.
void try_input(const std::string& bytes) {
  using big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                            boost::multiprecision::et_off>;
  if (const auto move = takeaway::try_parse_move(bytes, std::vector{0, 9, 5}))
    insist(move->heap < 3);
  if (const auto at = takeaway::try_parse_position(bytes, sum_of{2})) {
    std::ostringstream text;
    text << *at;
    insist(takeaway::parse_position(text.str(), sum_of{2}) == *at);
  }
  const std::vector<std::uint64_t> narrow = takeaway::parse_heaps(bytes);
  insist(takeaway::parse_heaps<big>(bytes) == std::vector<big>(narrow.begin(), narrow.end()));
}
