// One winning move on a few small heaps, beside a loop written by hand.
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "takeaway/takeaway.hpp"
#include "timing.hpp"

namespace {

namespace ta = takeaway;
using benchmark::kNanosecond;

/// What a loop written by hand returns: the heap, the amount, and the smaller part that is left.
/// Three ints would be packed into registers by way of the stack, which stalls the loop.
using plain_move = std::array<std::int64_t, 3>;
using four_heaps = std::array<int, 4>;

plain_move nim_by_hand(const four_heaps& heaps) {
  int total = 0;
  for (const int heap : heaps) total ^= heap;
  for (int i = 0; total != 0 && i < 4; ++i) {
    const int heap = heaps[static_cast<std::size_t>(i)];
    if ((heap ^ total) < heap) return {i, heap - (heap ^ total)};
  }
  return {};
}

/// `value` has the Grundy values. A move takes one of `amounts`, and perhaps `Splits` the rest.
template <bool Splits>
plain_move move_by_hand(const four_heaps& heaps, const int* value,
                        const std::vector<int>& amounts) {
  int total = 0;
  for (const int heap : heaps) total ^= value[heap];
  for (int i = 0; total != 0 && i < 4; ++i) {
    const int heap = heaps[static_cast<std::size_t>(i)];
    for (const int take : amounts) {
      const int rest = heap - take;
      for (int part = 0; rest >= 0 && part <= (Splits ? rest / 2 : 0); ++part) {
        if ((value[part] ^ value[rest - part]) == (value[heap] ^ total)) return {i, take, part};
      }
    }
  }
  return {};
}

/// One winning move on four heaps of up to 30, by the library and by hand. `mixed` has too many
/// positions for the processor to learn their branches, and `same` repeats one that is won in all
/// three games.
void add_small_moves() {
  constexpr int largest = 30;
  std::vector<four_heaps> positions(1 << 16);
  ta::rng source{1};
  for (four_heaps& heaps : positions) {
    for (int& heap : heaps) heap = 1 + static_cast<int>(source.below(largest));
  }
  const auto time_on_each = [&](const std::string& name, const auto& ask) {
    time_on("small_move/same/" + name, kNanosecond, four_heaps{5, 7, 12, 17}, ask);
    time_it("small_move/mixed/" + name, kNanosecond,
            [=, next = std::size_t{0}]() mutable { return ask(positions[next++ % (1 << 16)]); });
  };
  const auto add_pair = [&](const std::string& name, const auto& game, const auto& by_hand) {
    std::vector<int> values(largest + 1);
    for (int heap = 0; heap <= largest; ++heap) {
      values[static_cast<std::size_t>(heap)] = static_cast<int>(game.grundy({heap}).value());
    }
    time_on_each(name + "/by_hand",
                 [=](const four_heaps& at) { return by_hand(at, values.data()); });
    time_on_each(name + "/library", [game](const four_heaps& at) { return game.winning_move(at); });
  };
  add_pair("nim", ta::game{ta::nim{}},
           [](const four_heaps& at, const int* /*values*/) { return nim_by_hand(at); });
  add_pair("subtraction", ta::game{ta::subtraction{1, 3, 4}},
           [amounts = std::vector{1, 3, 4}](const four_heaps& at, const int* values) {
             return move_by_hand<false>(at, values, amounts);
           });
  add_pair("kayles", ta::game{ta::octal{"0.77"}},
           [amounts = std::vector{1, 2}](const four_heaps& at, const int* values) {
             return move_by_hand<true>(at, values, amounts);
           });
}

[[maybe_unused]] const bool added = (add_small_moves(), true);

}  // namespace
