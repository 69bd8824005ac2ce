// Uses what takeaway::compiled holds.
#include <takeaway/takeaway.hpp>

int main() {
  const takeaway::game kayles{takeaway::octal{"0.77"}, takeaway::misere};
  const takeaway::game parsed{takeaway::parse_rule("kayles"), takeaway::misere};
  const bool agree = kayles.winning_move({8}) == parsed.winning_move({8});
  return agree && takeaway::find_period(kayles.rule()).proved ? 0 : 1;
}
