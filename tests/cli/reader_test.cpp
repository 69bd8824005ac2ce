// The command's readers of position files and command lines, without a game.
#include <sstream>
#include <string>
#include <vector>

#include "../../examples/cli/arguments.hpp"
#include "../../examples/cli/position_file.hpp"
#include "support/errors.hpp"

namespace {

/// "1 2 | 3/4/", and then the error if there was one.
std::string read_file(const std::string& bytes, const cli::request& asked = {},
                      const char* rule_text = "nim") {
  const takeaway::any_rule rule = takeaway::parse_rule(rule_text);
  std::ostringstream found;
  std::stringbuf in(bytes);
  cli::position_file file(in, asked, rule.terms().size() > 1);
  try {
    for (;;) {
      takeaway::budget meter(asked.settings);
      const auto text = file.read(meter);
      if (!text) break;
      found << takeaway::parse_position(*text, rule, &meter) << '/';
    }
  } catch (const takeaway::error& fault) {
    found << file.where() << fault.what() << file.advice();
  }
  return found.str();
}

cli::request with(std::string cli::options::* option, const char* value) {
  cli::request asked;
  asked.*option = value;
  return asked;
}

using text_pairs = std::vector<std::pair<std::string, std::string>>;

void check_reads(const text_pairs& files, const cli::request& asked = {}) {
  for (const auto& each : files)
    CHECK_MESSAGE(read_file(each.first, asked) == each.second, each.first);
}

/// Each refusal has this text, and comes after `answered` positions.
void check_refuses(const text_pairs& files, const cli::request& asked = {},
                   std::ptrdiff_t answered = 0) {
  for (const auto& each : files) {
    const std::string said = read_file(each.first, asked);
    const std::string before = said.substr(0, said.find("line "));
    CHECK_MESSAGE(said.find(each.second) != std::string::npos, each.first, " gives ", said);
    CHECK_MESSAGE(std::count(before.begin(), before.end(), '/') == answered, each.first, " gives ",
                  said);
  }
}

}  // namespace

TEST_CASE("a position file gives the same heaps however it was saved") {
  for (const char* text : {"1 3 5\n1000 2\n", "1,3,5\r\n1000,2,,",
                           "\xef\xbb\xbf"
                           "1;3;5\r;;\r1e3;2\r",
                           "# a \"note\n1\t3\t5\t# first\n\n1_000\t2#x\n#1,2\n",
                           "\"1\",\"3\",\"5\"\n\"1000 2\"", "[1, 3, 5],\n\"(1000, 2)\"",
                           "'1', '3',5\n1\xc2\xa0"
                           "000 2",
                           "```\n1+3+5\n10\xc2\xb3 2.0\n```", "1; 3; 5 #TODO\n1.00E+03,2, #note"}) {
    CHECK_MESSAGE(read_file(text) == "1 3 5/1000 2/", text);
  }
  CHECK(read_file(std::string("\xff\xfe"
                              "1\0 \0"
                              "2\0\xb3\0\n\0",
                              12)) == "1 8/");
  CHECK(read_file("4, 1 + 1\n[2] + [1E+1, 3]\n9 | 14", {}, "nim + nim") ==
        "4 1 | 1/2 | 10 3/9 | 14/");
  check_reads({{"\t1 2 3\n\t4,5", "1 2 3/4 5/"},
               {"100,200\n5,6\n11,356", "100 200/5 6/11 356/"},
               {"1,3,5,7\n100 200 172\n4", "1 3 5 7/100 200 172/4/"}});
}

TEST_CASE("titles, and a header whose names are one series, are passed over") {
  for (const char* top :
       {"a,b,c", "Pile 9;Pile 10;Pile 11", "x y z", "first,second,third", "h1_size,h2_size,h3_size",
        "Positions for 2026\nl\xc3\xa0 1,l\xc3\xa0 2,l\xc3\xa0 3", "Nim, week 3\na,b,c",
        "Games,,\n\nA,B,C", "sep=,\nHeaps", "Round 2", "My nim games",
        "Results\nExported 2026-01-05"}) {
    check_reads({{top + std::string("\n1,2,3\n4,5"), "1 2 3/4 5/"},
                 {top + std::string("\n1 2 3\n4 5"), "1 2 3/4 5/"}});
  }
  check_reads({{"Positions\nheap\n4", "4/"},
               {",a,b\n,1,2", "1 2/"},
               {"a,b\n1,236", "1 236/"},
               {"a,b\n1,2\n1,3", "1 2/1 3/"}});
}

TEST_CASE("any other header, and data that might pass for a title, is refused") {
  check_refuses({{"id,a,b,c\n7,1,2,3", "--columns 2-4"},
                 {"Games\nid a b\n7 1 2", "--columns 2-3"},
                 {"#,a,b\n7,1,2", "--columns 2-3"},
                 {"heap,best\n5,1", "--columns 1"},
                 {"heap\tbest\n\n5\t1", "--columns 1"},
                 {",0,1,2\n0,1,2,3", "--columns"},
                 {",a,b\n0,1,3", "--columns 2-3"},
                 {",heap\n0,5", "--columns 2"},
                 {"c,b,a\n1,2,3", "--columns"},
                 {"id a b\n7 1\n8 2 2", "--columns 2-3"},
                 {"a b\n1 2 3", "wider than the header"},
                 {"n = 4\n5", "line 1: the heap 'n'"},
                 {"heaps: 4\n5", "add --skip 1"},
                 {"heap\nn/a\n4", "line 2: the heap 'n/a'"},
                 {"heap size\nNULL\n4", "line 2: the heap 'NULL'"},
                 {"a,b\nfive,six\n4,4", "line 2: the heap 'five'"},
                 {"n\nabout 4\n5", "line 2: the heap 'about'"},
                 {"x,1e3\n4,4", "line 1: the heap 'x'"},
                 {"*3 *5\n4", "type '3'"},
                 {"hello", "no row of heaps"},
                 {"", "no row of heaps"}});
  check_refuses({{"heap\n12\n1,236", "wider than the header"},
                 {"heap\n12\n1,5", "wider than the header"},
                 {"heap\n12\n1 236", "is ambiguous"}},
                {}, 1);
}

TEST_CASE("a cell that is no heap stops the run with its line and the cause") {
  text_pairs rows{{"7,1,2,3,-1", "'-1' is negative"},
                  {"3,#SPILL!,3", "'#SPILL!' is not a whole number"},
                  {"#WERT!;3", "'#WERT!'"},
                  {"3 #N/A", "'#N/A'"},
                  {"#n/a", "'#n/a'"},
                  {"3;#NV", "'#NV'"},
                  {"3,####", "'####'"},
                  {"3,#oops,3", "'#oops'"},
                  {"1,000", "'1,000' is ambiguous"},
                  {"1,236", "add --layout plain"},
                  {"\"1,234\"", "'1,234' is ambiguous"},
                  {"3 \"1,234\"", "is ambiguous"},
                  {"1,5;2", "is ambiguous"},
                  {"\"1,5\" \"2\"", "is ambiguous"},
                  {"1 236;2", "is ambiguous"},
                  {"5 1 000 000", "'1 000' is ambiguous"},
                  {"4,,5", "an entry is empty"},
                  {",4,5", "an entry is empty"},
                  {"Total,5", "'Total'"},
                  {"1,(3)", "'(3)' is not a whole number"},
                  {"[1,2],[3,4]", "is not a whole number"},
                  {"[1,2", "'[1' is not a whole number"},
                  {"1.23457E+15", "may have been rounded"}};
  for (auto& each : rows) each.first.insert(0, "9 9 9\n");
  check_refuses(rows, {}, 1);
  CHECK(read_file("9 9 9\n\"1") == "9 9 9/line 2: a quote is not closed");
}

TEST_CASE("counts before the heaps are read with a layout") {
  const cli::request contest = with(&cli::options::layout, "contest");
  const cli::request counted = with(&cli::options::layout, "counted");
  check_reads(
      {{"2\n2\n1 1\n3\n2 1 3\n", "1 1/2 1 3/"}, {"3\n2 1 1\n0\n\n3\n2\n1 3\n0", "1 1/[]/2 1 3/"}},
      contest);
  check_reads({{"2 5 12\n3 2 4 7\n", "5 12/2 4 7/"}, {"1\n9\n0", "9/"}, {"0\n1 9", "[]/9/"}},
              counted);
  check_refuses({{"2 5 12", "line 1: the first row must hold the number of tests"}}, contest);
  check_refuses({{"1\n1 4\n1 4", "line 3: the file goes on after the 1 tests"},
                 {"2\n1 4", "ends after 1 of the 2 tests"}},
                contest, 1);
  check_refuses({{"3 1 2\n1", "line 1: the count of heaps is 3, but it is followed by 2"},
                 {"2\n1 2 3", "line 2: the count of heaps is 2, but it is followed by 3"},
                 {"3\n1 2", "ends early"}},
                counted);
}

TEST_CASE("a file that fits a layout with counts is refused before any answer") {
  std::string long_contest = "20000\n";
  std::string long_column = "20000\n";
  for (int test = 0; test < 20'000; ++test) {
    long_contest += "2\n5 6\n";
    long_column += "30000\n";
  }
  const text_pairs files{{"2\n2\n1 1\n3\n2 1 3", "add --layout contest"},
                         {long_contest, "add --layout contest"},
                         {"2 5 12\n3 2 4 7", "add --layout counted"},
                         {"3\n1 2 3", "add --layout counted"},
                         {"1\n9\n0", "add --layout counted"},
                         {"2\n6 6\n2 7", "add --skip 1"},
                         {"Input\n3\n10\n11\n12", "add --skip 2"},
                         {"2\n6 6\n2 7\n0", "add --skip 1"},
                         {"2 3\n4 5 6\n7 8 9", "add --skip 1"},
                         {"3 2\n4 5 6\n7 8 9", "add --skip 1"}};
  check_refuses(files);
  for (const auto& each : files)
    CHECK(read_file(each.first, with(&cli::options::layout, "plain")).find("line") ==
          std::string::npos);
  check_reads({{"2\n6 6\n2 7", "6 6/2 7/"}}, with(&cli::options::skip, "1"));
  check_reads({{"2 5 12", "2 5 12/"}, {"1 2\n3 4", "1 2/3 4/"}, {"1\n2\n3\n4\n5", "1/2/3/4/5/"}});
  // Past the bound a column of single numbers is answered, and judged at its end.
  CHECK(read_file(long_column).ends_with("add --layout plain"));
  CHECK(read_file(long_column + "7").ends_with("30000/7/"));
}

TEST_CASE("columns are chosen by number or name") {
  const std::string table =
      "Results, 2026\nid,Heap A,b,\"c\",note\n7,1,2,3,\"won; #1, at last\"\n8,4,5,,game #2\n";
  const auto by = [](const char* columns) { return with(&cli::options::columns, columns); };
  check_reads({{"7,1,2,3,-1", "1 2 3/"}, {",0,1,2\n0,1,2,3", "1 2 3/"}}, by("2-4"));
  check_reads({{"name heaps\nann 1 2\nbob 3", "1 2/3/"}}, by("2-"));
  check_reads({{"ann,\"1,2,3\"\nbob,4 5", "1 2 3/4 5/"}}, by("2"));
  check_reads({{"note,a,b\nwin; lose,6,6\nplain,2,7", "6 6/2 7/"}, {"win; lose,6,6", "6 6/"}},
              by("2-3"));
  check_reads({{"tag,a,b\n#1 game,6,6\n# 2,1,1\n#note", "6 6/"}}, by("a,b"));
  check_reads({{table, "1 2 3/4 5/"}}, by("heap a,b,c"));
  check_reads({{table, "2 1/5 4/"}}, by("b,2"));
  check_reads({{"note,a\nx;y\tz,1\n\"two\nlines\",2", "1/2/"}}, by("a"));
  CHECK(read_file(table, by("b,c+2"), "nim + nim") == "2 3 | 1/5 | 4/");
  check_refuses({{"note,a\n\"x,1\ny,2", "line 2: a quote is not closed"},
                 {"a\nb\n1", "line 2: the heap 'b'"},
                 {"a,a\n1,2", "two columns are called 'a'"}},
                by("a"));
  check_refuses({{table, "called 'notes'; did you mean 'note'"}}, by("heap a,notes"));
  check_refuses({{table, "line 4: an entry is empty"}}, by("c,b"), 1);
  check_refuses({{"7;1,5", "'1,5' is ambiguous"},
                 {"7;1 236", "'1 236' is ambiguous"},
                 {"id,a\nx,five\n7,1", "the heap 'five'"}},
                by("2"));
  check_refuses({{"1,2\nTotal wins,2", "line 2: the row 'Total wins'"},
                 {"1,2\n3", "the row has no column 2"}},
                by("2"), 1);
  CHECK_ERROR(takeaway::input_error, "counts upwards from 1", read_file("", by("0-2")));
}

TEST_CASE("reading a file counts towards the limits") {
  std::string ones;
  while (ones.size() < 20'000) ones += "1 ";
  cli::request asked;
  asked.settings = {.max_work = 200'000};
  check_refuses({{ones, "work limit"}, {std::string(10'000, '\n'), "work limit"}}, asked);
  asked.settings = {.max_bytes = 100'000};
  check_refuses({{ones, "memory limit"}, {'#' + ones, "memory limit"}}, asked);
}

TEST_CASE("the words of a command line are split into rules and heaps") {
  const cli::written_game game =
      cli::split_words({"S", "=", "{1,", "3}", "4", "+", "5", "+", "4.7", "6"});
  CHECK(game.rules == "S = {1, 3}+4.7");
  CHECK(game.heaps == "4 + 5 |6 ");
  for (const std::vector<std::string>& words : {std::vector<std::string>{"1", "3", "4", "100"},
                                                {"sub:1", "sub:3", "100"},
                                                {"2..5", "9", "100"}}) {
    CHECK_ERROR(takeaway::input_error, "put a set in quotes", cli::split_words(words));
  }
  cli::request asked;
  asked.words = {"Marienbad"};
  cli::expand_presets(asked);
  CHECK((asked.misere && asked.words == std::vector<std::string>{"nim", "1 3 5 7"}));
}
