#include <cassert>
#include <takeaway/takeaway.hpp>

int main() {
  const takeaway::outcome_table table{takeaway::subtraction{1, 3, 4}, 1000};
  assert(table[700] == takeaway::outcome::loss);
  assert(table[701] == takeaway::outcome::win);
}
