// The command's readers of position files and command lines, without a game.
#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include "../../examples/cli/position_file.hpp"
#include "../../examples/cli/written_game.hpp"
#include "support/errors.hpp"

namespace {

struct file_reading {
  std::string positions;  // "1 2+3|4|", and then the error if there was one
  std::string warnings;
};

file_reading read_file(const std::string& bytes, const cli::file_format& format = {},
                       const takeaway::settings& limits = {}) {
  file_reading found;
  std::stringbuf in(bytes);
  cli::position_file<std::uint64_t> file(
      in, format, [&](const std::string& text) { found.warnings += text + '\n'; });
  try {
    for (std::vector<std::vector<std::uint64_t>> at;;) {
      takeaway::budget meter(limits);
      if (!file.read(at, meter)) return found;
      for (const auto& list : at) {
        for (const auto& heap : list)
          found.positions += (&heap == list.data() ? "" : " ") + std::to_string(heap);
        found.positions += &list == &at.back() ? '|' : '+';
      }
    }
  } catch (const takeaway::error& fault) {
    found.positions += file.where() + fault.what();
  }
  return found;
}

void check_has(const std::string& text, const std::string& part) {
  CHECK_MESSAGE(text.find(part) != std::string::npos, "'", part, "' is not in: ", text);
}

using text_pairs = std::vector<std::pair<std::string, std::string>>;

}  // namespace

TEST_CASE("a position file gives the same heaps however it was saved") {
  for (const char* text : {"1 3 5\n1000 2\n", "1,3,5\r\n1000,2,,",
                           "\xef\xbb\xbf"
                           "1;3;5\r;;\r1e3;2\r",
                           "# a \"note\n1\t3\t5\t# first\n\n\t1_000\t2#x\n#1,2\n",
                           "\"1\",\"3\",\"5\"\n\"1000 2\"", "[1, 3, 5],\n\"(1000, 2)\"",
                           "'1',\xc2\xa0'3',,5\n1'000\xa0"
                           "2",
                           "```\n1+3+5\n10\xc2\xb3 2.0\n```", "1 3; 5 #TODO\n1.00E+03,2,#note"}) {
    const file_reading found = read_file(text);
    CHECK(found.positions == "1 3 5|1000 2|");
    CHECK(found.warnings == "");
  }
  CHECK(read_file(std::string("\xff\xfe"
                              "1\0 \0"
                              "2\0\xb3\0\n\0",
                              12))
            .positions == "1 8|");
  CHECK(read_file("4, 1 + 1\n[2] + [1E+1, 3]", {.shape = {.lists = 2}}).positions ==
        "4 1+1|2+10 3|");
}

TEST_CASE("headings are skipped with a warning, and rows of data never are") {
  const file_reading found = read_file("Positions for 2026\nl\xc3\xa0,l\xe0\n1,2");
  CHECK(found.positions == "1 2|");
  check_has(found.warnings, "line 2: skipped 'l\xc3\xa0,l\xef\xbf\xbd'");
  check_has(found.warnings, "--columns");
  for (const char* text : {"Positions\nheap\n4", "Positions\n\nn\n4", "sep=,\nn\n4"})
    CHECK(read_file(text).positions == "4|");
  check_has(read_file("n\nabout 4\n5").positions, "line 2: 'about 4' stands under a header");
  for (const auto& each :
       text_pairs{{"heap\nn/a\n4", "line 2: the heap 'n/a'"},
                  {"heap size\nNULL\n4", "line 2: the heap 'NULL'"},
                  {"a,b\nfive,six\n4,4", "line 2: 'five,six' stands under a header"},
                  {"x,1e3\n4,4", "line 1: the heap 'x'"},
                  {"*3 *5\n4", "type '3'"},
                  {",a,b\n0,1,3", "row numbers"},
                  {"hello", "no row of heaps"}}) {
    check_has(read_file(each.first).positions, each.second);
  }
}

TEST_CASE("a cell that is no heap stops the run with its line, its column and the cause") {
  for (const auto& each : text_pairs{{"7,1,2,3,-1", "'-1' is negative (column 5); --columns"},
                                     {"3,#SPILL!,3", "'#SPILL!' is a spreadsheet's error"},
                                     {"#WERT!;3", "'#WERT!' is a spreadsheet's error"},
                                     {"3 #N/A", "'#N/A' is a spreadsheet's error"},
                                     {"#n/a", "'#n/a' is a spreadsheet's error"},
                                     {"3;#NV", "'#NV' is a spreadsheet's error"},
                                     {"3,####", "'####' is a spreadsheet's error"},
                                     {"3,#oops,3", "'#oops'"},
                                     {"1,000", "'1,000' is ambiguous"},
                                     {"\"1,234\"", "'1,234' is ambiguous"},
                                     {"3 \"1,234\"", "is ambiguous"},
                                     {"1,5;2", "'1,5' is ambiguous"},
                                     {"\"1,5\" \"2\"", "is ambiguous"},
                                     {"1 000;2", "'1 000' is ambiguous"},
                                     {"1,(3)", "'(3)' is not a whole number"},
                                     {"[1,2],[3,4]", "follows the closing bracket"},
                                     {"[1,2", "a bracket is not closed"},
                                     {"\"1", "a quote is not closed"}}) {
    const std::string found = read_file("1 2\n" + each.first).positions;
    check_has(found, "1 2|line 2: ");
    check_has(found, each.second);
  }
  const cli::file_format stairs{.shape = {.is_sum_of_heaps = false, .places_matter = true}};
  check_has(read_file("0,3,,\n,3,0", stairs).positions,
            "0 3|line 2: the cell in column 1 is empty");
  check_has(read_file("1 2+3", stairs).positions, "'2+3' is ambiguous");
}

TEST_CASE("text with a second reading is warned of, once for each kind") {
  for (const auto& each : text_pairs{{"11,356", "the comma groups thousands"},
                                     {"5 1 000 000", "'1 000' is read as several heaps"},
                                     {"11\xc2\xa0"
                                      "356",
                                      "the space groups thousands"},
                                     {"1.23457E+15", "may have rounded"},
                                     {"2^3+2^3", "is read as one heap"},
                                     {"10^9 + 7", "is read as two heaps"}}) {
    const std::string said = read_file(each.first + '\n' + each.first).warnings;
    check_has(said, each.second);
    CHECK(said.rfind("line ") == 0);
  }
  CHECK(read_file("5,6\n11,356\n100 200 2^9+1 2.5e9").warnings == "");
}

TEST_CASE("counts before the heaps are read with a layout, and warned of without") {
  const std::string contest = "2\n2\n1 1\n3\n2 1 3\n";
  const std::string counted = "2 5 12\n3 2 4 7\n4 2 3 7 12\n";
  const auto as = [](cli::layout kind, const std::string& text) {
    return read_file(text, {.layout = kind}).positions;
  };
  CHECK(as(cli::layout::contest, contest) == "1 1|2 1 3|");
  CHECK(as(cli::layout::contest, "3\n2 1 1\n0\n\n3\n2\n1 3") == "1 1||2 1 3|");
  CHECK(as(cli::layout::counted, counted) == "5 12|2 4 7|2 3 7 12|");
  check_has(as(cli::layout::contest, counted),
            "line 1: the first row must hold the number of tests");
  check_has(as(cli::layout::contest, contest + "1 4"),
            "line 6: the file goes on after the 2 tests");
  check_has(as(cli::layout::contest, "2\n1 4"), "ends after 1 of the 2 tests");
  check_has(as(cli::layout::counted, "3 1 2\n1"),
            "line 1: the count of heaps is 3, but it is followed by 2");
  check_has(as(cli::layout::counted, "2\n1 2 3"),
            "line 2: the count of heaps is 2, but it is followed by 3");
  check_has(as(cli::layout::counted, "3\n1 2"), "ends early");
  check_has(read_file(contest).warnings, "add --layout contest");
  check_has(read_file(counted).warnings, "add --layout counted");
  check_has(read_file("3\n10\n11\n12").warnings, "a count of the others");
  CHECK(read_file("2 5 12").warnings == "");
}

TEST_CASE("columns are chosen by number or name") {
  const std::string table =
      "Results, 2026\nid,Heap A,b,\"c\",note\n7,1,2,3,\"won; #1, at last\"\n8,4,5,,game #2\n";
  const auto with = [](const char* columns, const std::string& text) {
    return read_file(text, {.columns = columns}).positions;
  };
  CHECK(with("2-4", "7,1,2,3,-1") == "1 2 3|");
  CHECK(with("2-", "name heaps\nann 1 2\nbob 3") == "1 2|3|");
  CHECK(with("2", "ann,\"1,2,3\"\nbob,4 5") == "1 2 3|4 5|");
  CHECK(with("heap a,b,c", table) == "1 2 3|4 5|");
  CHECK(with("a", "note,a\nx;y\tz,1\n\"two\nlines\",2") == "1|2|");
  check_has(with("a", "note,a\n\"x,1\ny,2"), "not closed in line 2");
  check_has(read_file("1,2\nTotal,2", {.columns = "2"}).warnings, "line 2: the row 'Total'");
  CHECK(with("b,2", table) == "2 1|5 4|");
  CHECK(read_file(table, {.shape = {.lists = 2}, .columns = "b,c+2"}).positions == "2 3+1|5+4|");
  check_has(with("heap a,notes", table), "called 'notes'; did you mean 'note'");
  check_has(with("c,b", table), "line 4: the cell in column 4 is empty");
  check_has(with("2-4", "7,1,2"), "the row has no column 4");
  check_has(with("2", "7;1,5"), "'1,5' is ambiguous");
  check_has(with("a", "a\nb\n1"), "line 2: the heap 'b'");
  check_has(with("a", "a,a\n1,2"), "two columns are called 'a'");
  CHECK_ERROR(takeaway::input_error, "counts upwards from 1", with("0-2", ""));
  CHECK_ERROR(takeaway::input_error, "column 3 twice", with("1-3,3", ""));
}

TEST_CASE("reading a file counts towards the limits") {
  std::string ones;
  while (ones.size() < 20'000) ones += "1 ";
  check_has(read_file(ones, {}, {.max_work = 200'000}).positions, "work limit");
  check_has(read_file(ones, {}, {.max_bytes = 100'000}).positions, "memory limit");
  check_has(read_file('#' + ones, {}, {.max_bytes = 10'000}).positions, "memory limit");
  check_has(read_file(std::string(1000, '\n'), {}, {.max_work = 1000}).positions, "work limit");
}

TEST_CASE("the words of a command line are split into rules and heaps") {
  const cli::written_game game =
      cli::split_words({"S", "=", "{1,", "3}", "4", "+", "5", "+", "4.7", "6"});
  CHECK(game.rules == "S = {1, 3}+4.7");
  CHECK(game.heaps == std::vector<std::string>{"4 + 5 ", "6 "});
  for (const std::vector<std::string>& words : {std::vector<std::string>{"1", "3", "4", "100"},
                                                {"sub:1", "sub:3", "100"},
                                                {"2..5", "9", "100"}}) {
    CHECK_ERROR(takeaway::input_error, "put a set in quotes", cli::split_words(words));
  }
  cli::request asked;
  asked.words = {"Marienbad"};
  cli::expand_presets(asked, true);
  CHECK((asked.misere && asked.words == std::vector<std::string>{"nim", "1 3 5 7"}));
}
