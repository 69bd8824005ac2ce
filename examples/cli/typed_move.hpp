// A move as a player types it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "board.hpp"

namespace cli {

/// Reads `[HEAP] AMOUNT [leave PART PART...] [and HEAP AMOUNT]...`, and forms such as
/// "take 2 from heap 1" and "split 2 into 3 4". The first heap has the number `first_number`.
class typed_move {
 public:
  typed_move(const any_game& game, const position& at, std::size_t first_number)
      : game_(game), at_(at), heaps_(flattened(at)), first_number_(first_number) {}

  /// Throws `input_error`. Whether the move is legal is for the game to say.
  move read(std::string_view line, takeaway::budget& meter) const {
    constexpr std::uint64_t bytes_for_a_byte = 100;  // a word of one letter may begin a clause
    std::uint64_t bytes = bytes_for_a_byte * line.size();
    hold(meter, bytes);
    std::vector<clause> clauses(1);
    for (const std::string_view word : takeaway::pieces(line, " \t,")) {
      clause& last = clauses.back();
      const std::string name = takeaway::bare_name(word);
      if (name == "leave" || name == "leaving" || name == "into") {
        last.in_parts = true;
      } else if (name == "and" || name == "+") {
        if (!last.in_parts) clauses.emplace_back();
      } else if (name == "from") {
        last.heap_last = true;
      } else if (name == "split") {
        last.takes_nothing = true;
      } else if (name != "take" && name != "heap" && name != "stair" && name != "the") {
        const auto number = takeaway::try_parse_number<takeaway::big>(word, "the entry", &meter);
        hold(meter, bytes += sizeof(std::uint64_t) * words_of(*number));
        (last.in_parts ? last.parts : last.numbers).push_back(*number);
      }
    }
    move made = as_move(clauses[0]);
    for (std::size_t i = 1; i < clauses.size(); ++i) {
      const move more = as_move(clauses[i]);
      made.also.push_back({more.heap, more.take});
    }
    return made;
  }

 private:
  struct clause {
    std::vector<takeaway::big> numbers;
    std::vector<takeaway::big> parts;
    bool in_parts = false;
    bool heap_last = false;
    bool takes_nothing = false;
  };

  std::size_t only_heap() const {
    std::vector<std::size_t> open;
    for (std::size_t heap = 0; heap < heaps_.size(); ++heap) {
      if (heaps_[heap] != 0 && is_playable(game_, at_, heap)) open.push_back(heap);
    }
    if (open.size() != 1) {
      throw takeaway::input_error("there are several heaps, so give the heap and then the amount");
    }
    return open[0];
  }

  move as_move(clause given) const {
    if (given.takes_nothing) given.numbers.emplace_back(0);
    if (given.numbers.empty() || given.numbers.size() > 2) {
      throw takeaway::input_error(
          "a move is a heap and an amount, then 'leave' and the parts if it splits");
    }
    if (given.heap_last) std::reverse(given.numbers.begin(), given.numbers.end());
    move made{0, given.numbers.back(), given.parts};
    if (given.numbers.size() == 1) {
      made.heap = only_heap();
    } else if (given.numbers[0] < first_number_ ||
               given.numbers[0] >= first_number_ + heaps_.size()) {
      throw takeaway::input_error("there is no heap " + takeaway::short_decimal(given.numbers[0]));
    } else {
      made.heap = static_cast<std::size_t>(given.numbers[0]) - first_number_;
    }
    if (made.left.empty() && made.take < heaps_[made.heap]) {
      made.left = {heaps_[made.heap] - made.take};
    }
    return made;
  }

  const any_game& game_;
  const position& at_;
  std::vector<takeaway::big> heaps_;
  std::size_t first_number_;
};

}  // namespace cli
