#include <cassert>
#include <takeaway/big.hpp>

int main() {
  const takeaway::game kayles{takeaway::octal{"0.77"}};
  assert(kayles.grundy({takeaway::parse_heap<takeaway::big>("1e30")}) == takeaway::nimber{1});
}
