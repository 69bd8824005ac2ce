#include <functional>
#include <string>

#include "search/random_games.hpp"
#include "support/errors.hpp"
#include "takeaway/analysis/misere_values.hpp"
#include "takeaway/state_rule.hpp"
#include "takeaway/strategies.hpp"

namespace state_game_test {

namespace ta = takeaway;
using random_games::listed_game;
using random_games::terms;

ta::any_play play_of(bool last_loses) { return last_loses ? ta::any_play(ta::misere) : ta::normal; }

/// Kayles as a row of pins.
struct pins {
  using state = std::string;

  void for_each_option(const state& row, auto visit) const {
    for (std::size_t at = 0; at < row.size(); ++at) {
      if (row[at] == '|') visit(state(row).replace(at, 1, "."));
      if (row.compare(at, 2, "||") == 0) visit(state(row).replace(at, 2, ".."));
    }
  }

  void for_each_part(const state& row, auto visit) const {
    for (std::size_t first = 0; first < row.size();) {
      const std::size_t end = std::min(row.find('.', first), row.size());
      visit(row.substr(first, end - first));
      first = end + 1;
    }
  }
};

/// Count down by 1 or 2. From `loop` the count may also go up.
struct countdown {
  using state = int;
  int loop = -1;

  void for_each_option(int count, auto visit) const {
    for (int next = std::max(count - 2, 0); next < count; ++next) visit(next);
    if (count == loop) visit(count + 1);
  }
};

TEST_CASE("a rule with parts has the published values of Kayles") {
  const ta::game game{pins{}, play_of(false)};
  CHECK(game.grundy(std::string(70, '|')) == ta::nimber{6});
  CHECK(game.winning_move("||.|||") == "||..||");
  const ta::game misere{pins{}, play_of(true)};
  for (std::size_t row = 0; row <= 12; ++row) {
    const bool is_lost = row == 1 || row == 4 || row == 9 || row == 12;
    CHECK((misere.outcome(std::string(row, '|')) == ta::outcome::loss) == is_lost);
  }
  std::string row = "|||";
  CHECK(!game.is_legal(row, ".|."));
  CHECK_ERROR(ta::illegal_move, "does not list", game.apply(row, ".|."));
  game.apply(row, "|.|");
  CHECK(row == "|.|");
}

struct indexed_pins : pins {
  static std::size_t dense_index(const state& run) { return run.size(); }
};

TEST_CASE("an index of parts does no harm in misère play") {
  CHECK(ta::game{indexed_pins{}, play_of(false)}.grundy("|||||.||") == ta::nimber{6});
  const ta::game misere{indexed_pins{}, play_of(true)};
  CHECK(misere.outcome("||||") == ta::outcome::loss);
  CHECK(misere.outcome("|||.") == ta::outcome::win);
}

TEST_CASE("the moves from one state are each option once, in the rule's order") {
  ta::rng source(5);
  for (int round = 0; round < 20; ++round) {
    const listed_game rule = random_games::random_game(source, 25, 6, 1);
    random_games::sum_player brute{rule, round % 2 == 0};
    const ta::game game{rule, play_of(brute.last_loses)};
    for (int at = 24; at >= 0; --at) {
      terms legal;
      terms winning;
      for (const terms& option : rule.options_of(at)) {
        if (std::count(legal.begin(), legal.end(), option[0]) != 0) continue;
        legal.push_back(option[0]);
        if (!brute.wins(option)) winning.push_back(option[0]);
      }
      REQUIRE((game.outcome(at) == ta::outcome::win) == brute.wins({at}));
      REQUIRE(terms(game.winning_moves(at)) == winning);
      REQUIRE(terms(game.moves(at)) == legal);
      REQUIRE(game.is_over(at) == legal.empty());
      REQUIRE(game.is_legal(at, 3) == (std::count(legal.begin(), legal.end(), 3) == 1));
      ta::rng same = source;
      if (!legal.empty()) REQUIRE(game.random_move(at, source) == legal[same.below(legal.size())]);
    }
  }
}

TEST_CASE("options that are sums are played as sums, in both conventions") {
  ta::rng source(6);
  for (int round = 0; round < 40; ++round) {
    const listed_game rule = random_games::random_game(source, 7, 4, 3);
    random_games::sum_player brute{rule, round % 2 == 0};
    const ta::game game{rule, play_of(brute.last_loses)};
    for (int at = 0; at < 7; ++at) {
      REQUIRE((game.outcome(at) == ta::outcome::win) == brute.wins({at}));
      const terms sum = round % 3 == 0 ? terms{at} : terms{at, round % 5};
      REQUIRE((game.outcome(sum) == ta::outcome::win) == brute.wins(sum));
      std::vector<ta::part_move<int>> winning;
      std::set<std::pair<std::size_t, terms>> legal;
      for (std::size_t part = 0; part < sum.size(); ++part) {
        for (const terms& left : rule.options_of(sum[part])) {
          const terms next = brute.after(sum, part, left);
          REQUIRE(game.after(sum, {part, left}) == next);
          if (legal.emplace(part, left).second && !brute.wins(next))
            winning.push_back({part, left});
        }
      }
      REQUIRE(game.moves(sum).size() == legal.size());
      REQUIRE((std::vector<ta::part_move<int>>(game.winning_moves(sum)) == winning));
    }
  }
  const ta::game halves{listed_game{{{}, {{0, 0}}}}, play_of(false)};
  CHECK_ERROR(ta::input_error, "list of states", halves.winning_move(1));
  CHECK_ERROR(ta::illegal_move, "no state with index 1", halves.after(terms{1}, {1, {0, 0}}));
  CHECK_ERROR(ta::illegal_move, "does not list", halves.after(terms{1}, {0, {0}}));
}

TEST_CASE("the misère values and forms of sums are those of the definition") {
  ta::rng source(8);
  for (int round = 0; round < 30; ++round) {
    listed_game rule = random_games::random_game(source, 8, 4, 2);
    for (int size = 0; size < 8; ++size) {  // state 8 + n is a Nim heap of n
      auto& options = rule.options.emplace_back();
      for (int left = 0; left < size; ++left) options.push_back({8 + left});
    }
    random_games::sum_player brute{rule, true};
    const ta::game game{rule, play_of(round % 2 == 0)};
    for (int at = 7; at > 0; --at) {
      const int other = round % 6;
      const auto value = static_cast<int>(ta::misere_value_of(game, terms{at, other}));
      REQUIRE(!brute.wins({at, other, 8 + value}));
      const ta::misere_form form = ta::misere_form_of(game, terms{at, other});
      REQUIRE(static_cast<int>(form.misere_value()) == value);
      REQUIRE(form == ta::misere_form_of(game, terms{at}) + ta::misere_form_of(game, terms{other}));
    }
  }
}

TEST_CASE("in misère play the parts of a board are solved as a sum") {
  const ta::game game{pins{}, play_of(true), {.max_work = 400'000'000}};
  const auto is_lost = [&](const std::string& row) {
    return game.outcome(row) == ta::outcome::loss;
  };
  // Sibert and Conway: the lost rows are those of 1, 4, 9, 12 and 20 pins.
  for (std::size_t row = 13; row <= 40; ++row) CHECK(is_lost(std::string(row, '|')) == (row == 20));
  CHECK(ta::misere_form_of(game, "|.|||||..|").text() == "{{3,2},3,2,1}");
}

/// A Nim heap whose moves are the amounts taken.
struct labelled_heap {
  using state = std::uint64_t;
  bool is_polite = false;

  void for_each_option(state heap, auto visit) const {
    for (state next = heap; next > 0 && (!is_polite || visit.wants_more());) visit(--next);
  }
  static std::string move_between(state heap, state next) { return std::to_string(heap - next); }
};

TEST_CASE("a rule may label its moves") {
  const ta::game game{labelled_heap{}, play_of(true)};
  CHECK(game.winning_move(5U) == "4");
  CHECK(game.after(5U, "3") == 2);
  CHECK(!game.is_legal(5U, "6"));
}

TEST_CASE("is_over and is_legal store no options, and a rule may stop listing") {
  const ta::game game{labelled_heap{}, play_of(false), {.max_bytes = 1000}};
  CHECK(!game.is_over(100'000U));
  CHECK(game.is_legal(100'000U, "100000"));
  const ta::game polite{labelled_heap{true}, play_of(false), {.max_work = 1'000'000}};
  CHECK(!polite.is_over(ta::unlimited));
  CHECK(polite.is_legal(ta::unlimited, "7"));
  CHECK_ERROR(ta::limit_error, "work", polite.grundy(ta::unlimited));
}

TEST_CASE("depth does not overflow the stack, and a stopped question goes on") {
  for (const bool last_loses : {false, true}) {
    const ta::game game{countdown{}, play_of(last_loses)};
    const auto ask = [&] { return game.outcome(30'001); };
    int attempts = 1;
    while (!game.attempt(100'000, ask) && attempts < 1000) ++attempts;
    CHECK((attempts > 10 && attempts < 200));
    CHECK((game.outcome(30'001) == ta::outcome::loss) == last_loses);
  }
}

TEST_CASE("a cycle is an error, and the game stays usable" * needs_exceptions()) {
  const ta::game looping{countdown{5}, play_of(false)};
  CHECK_ERROR(ta::cycle_error, "cycle", looping.grundy(9));
  CHECK(looping.grundy(4) == ta::nimber{1});
  CHECK_ERROR(ta::cycle_error, "cycle", looping.grundy(9));
}

TEST_CASE("in a small game, no winning move is given where play may never end" *
          needs_exceptions()) {
  const listed_game shuttle{{{{1}, {2}}, {{0}}, {}}};
  CHECK_ERROR(ta::cycle_error, "cycle", ta::game{shuttle, play_of(false)}.winning_move(0));

  ta::rng source(7);
  int answered = 0;
  for (int round = 0; round < 100; ++round) {
    listed_game rule = random_games::random_game(source, 12, 3, 1);
    rule.options[source.below(12)].push_back({static_cast<int>(source.below(12))});
    std::set<int> ending;
    const auto ends = [&](const terms& option) { return ending.contains(option[0]); };
    for (int pass = 0; pass < 12 * 12; ++pass) {
      const auto& options = rule.options_of(pass % 12);
      if (std::all_of(options.begin(), options.end(), ends)) ending.insert(pass % 12);
    }
    const ta::game game{rule, play_of(round % 2 == 0)};
    for (int at = 0; at < 12; ++at) {
      std::optional<int> move;
      const auto said = message_of<ta::cycle_error>([&] { move = game.winning_move(at); });
      REQUIRE((ending.contains(at) ? said.find("cycle") == std::string::npos : !move));
      answered += move ? 1 : 0;
    }
  }
  CHECK(answered > 100);
}

/// A ring of 40 states. An even one wins at once by the move to -1, and also by the move onward. An
/// endless way down from each, which no proof needs, keeps the ring from being found by a walk.
struct hidden_ring {
  using state = int;

  void for_each_option(int at, auto visit) const {
    if (at == -1) return;
    visit(at < 0 ? at - 1 : (at + 1) % 40);
    if (at >= 0 && at % 2 == 0) visit(-2);
    if (at < 0 || at % 2 == 0) visit(-1);
  }
};

TEST_CASE("in a large game, play by the winning moves ends or meets an error" *
          needs_exceptions()) {
  const ta::game game{hidden_ring{}};
  CHECK(game.winning_move(0) == 1);
  const auto play_on = [&] {
    for (int at = 0, turns = 0; turns < 100; ++turns) at = game.moves(*game.winning_move(at))[0];
  };
  CHECK_ERROR(ta::cycle_error, "cycle", play_on());
}

/// From each even state of a ring, the first winning move goes onward, and the second ends the
/// game.
struct long_ring {
  using state = int;
  int length;

  void for_each_option(int at, auto visit) const {
    if (at < length) visit((at + 1) % length);
    if (at < length && at % 2 == 0) visit(length);
  }
};

TEST_CASE("a cycle is met even if it is far longer than memory holds" * needs_exceptions()) {
  constexpr int length = 20'000;
  const ta::game game{long_ring{length}, play_of(false), {.max_bytes = 40'000}};
  const auto play_on = [&] {
    for (int at = 0, turns = 0; turns < 2 * length; ++turns) {
      at = game.moves(*game.winning_move(at))[0];
    }
  };
  CHECK_ERROR(ta::cycle_error, "cycle", play_on());
}

TEST_CASE("plays that take turns on one game each meet their cycle" * needs_exceptions()) {
  const ta::game game{long_ring{20'000}, play_of(false)};
  std::vector<terms> plays{{0, 20'000}, {20'000, 7000}};
  const auto play_on = [&] {
    for (std::size_t turns = 0; turns < 40'000; ++turns) {
      terms& at = plays[turns % 2];
      game.apply(at, *game.winning_move(at));
      game.apply(at, game.moves(at)[0]);
    }
  };
  CHECK_ERROR(ta::cycle_error, "cycle", play_on());
}

TEST_CASE("a game without a cycle may be played again and again") {
  const ta::game game{countdown{}, play_of(false), {.max_bytes = 100'000}};
  ta::rng source(14);
  for (int round = 0; round < 10; ++round) {
    int at = 3 * static_cast<int>(source.below(200)) + 1;
    while ((at = *game.winning_move(at)) != 0) at = *game.random_move(at, source);
    CHECK(game.is_over(at));
  }
}

/// Kayles, with one fact spoilt or none.
struct careless_pins : pins {
  std::string wrong;

  void for_each_part(const state& row, auto visit) const {
    if (wrong == "pairs" && row == "||..||") return;  // they cancel only in normal play
    if (wrong != "for_each_part" || row.size() < 6) return pins::for_each_part(row, visit);
    visit(row.substr(0, 3));
    visit(row.substr(3));
  }

  state canonical(const state& run) const {
    return wrong == "canonical" && run == "|||||" ? "||||" : run;
  }

  std::optional<std::uint64_t> known_value(const state& run) const {
    if (run.size() > (wrong == "known_value" ? 4U : 3U)) return std::nullopt;
    return run.find('.') == state::npos ? std::optional<std::uint64_t>(run.size()) : std::nullopt;
  }

  std::size_t move_between(const state& row, const state& next) const {
    const auto first = static_cast<std::size_t>(
        std::mismatch(row.begin(), row.end(), next.begin()).first - row.begin());
    return 2 * first + (wrong != "move_between" && next[first + 1] != row[first + 1] ? 1 : 0);
  }
};

TEST_CASE("a wrong fact of a rule on states is an error that names it") {
  const std::string row(6, '|');
  const ta::game right{careless_pins{}};
  CHECK(right.grundy(row) == ta::nimber{3});
  CHECK(right.after(row, *right.winning_move(row)) == "|.||||");
  for (const char* fact : {"for_each_part", "canonical", "known_value", "move_between"}) {
    const ta::game game{careless_pins{{}, fact}};
    CHECK_ERROR(ta::input_error, fact, game.winning_moves(row));
    CHECK_ERROR(ta::input_error, fact, game.winning_moves(row));
  }
  const ta::game pairs{careless_pins{{}, "pairs"}};
  CHECK(pairs.grundy(row) == ta::nimber{3});
  CHECK_ERROR(ta::input_error, "for_each_part", ta::misere_value_of(pairs, row));
  CHECK_ERROR(ta::input_error, "canonical",
              ta::genus_of(ta::game{careless_pins{{}, "canonical"}}, row));
}

/// Take 1, 2 or `extra`, or any amount if that is 0. The values are right for 1 and 2 alone.
struct stated_countdown {
  using state = std::pair<std::uint64_t, std::uint64_t>;  // the heap, and the extra amount

  void for_each_option(state at, auto visit) const {
    const auto [heap, extra] = at;
    for (std::uint64_t take = 1; take <= heap && (take <= 2 || extra == 0); ++take)
      visit({heap - take, extra});
    if (extra != 0 && extra <= heap) visit({heap - extra, extra});
  }

  static std::optional<std::uint64_t> known_value(state at) {
    return at.second == 0 ? at.first : at.first % 3;
  }
};

TEST_CASE("a known value is compared with its options, unless they are too many") {
  const ta::game game{stated_countdown{}};
  CHECK(game.grundy({ta::unlimited, 0}) == ta::nimber{ta::unlimited});
  CHECK(game.grundy({1'000'000'000'000, 4}) == ta::nimber{1});
  CHECK_ERROR(ta::input_error, "known_value disagrees with its moves at {1000000000000, 33}",
              game.outcome({1'000'000'000'000, 33}));
}

/// The state that a `std::vector` treats unlike all others, and a visitor of a fixed type.
struct one_switch {
  using state = bool;

  void for_each_option(bool is_on, const std::function<void(bool)>& visit) const {
    if (is_on) visit(false);
  }
};

TEST_CASE("a state may be a bool") {
  const ta::game game{one_switch{}};
  CHECK(game.winning_move(true) == false);
  CHECK(game.is_over(game.after(true, false)));
}

TEST_CASE("strategies and genus work on a user's own game") {
  const ta::game game{countdown{}, play_of(false)};
  CHECK(ta::win_probability(game, 4, ta::random{}, ta::optimal{}) == 0.25);
  CHECK(ta::play_match(game, 10, ta::lookahead{10}, ta::generous{0}, 5, 1).wins == 5);
  CHECK(ta::genus_of(game, 5).text() == "2^20");
}

}  // namespace state_game_test
