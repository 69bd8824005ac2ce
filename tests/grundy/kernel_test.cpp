// Every method on every kernel, against the textbook loop.
#include <array>
#include <cmath>

#include "support/checks.hpp"

namespace kernel_test {

using sequence = std::vector<std::uint64_t>;

std::vector<ta::kernel> supported_kernels() {
  std::vector all{ta::kernel::scalar, ta::kernel::neon, ta::kernel::avx2, ta::kernel::avx512,
                  ta::kernel::simd128};
  std::erase_if(all, [](ta::kernel each) { return !ta::is_supported(each); });
  return all;
}

std::size_t first_difference(const sequence& a, const sequence& b) {
  return static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first -
                                  a.begin());
}

/// The dense method alone, as a header-only game has it.
constexpr ta::detail::octal_method light{
    [](ta::detail::sparse_space& /*space*/, const ta::settings& /*chosen*/) {
      return ta::detail::owned<ta::detail::chunk_method>::make();
    }};

/// The sequence of a code, by whichever method the settings name.
struct run {
  ta::detail::code_generator<> source;
  ta::detail::grundy_sequence made;

  explicit run(const std::string& code) : source(ta::octal_code(code)) {}

  /// Returns the steps that it took.
  std::uint64_t fill(std::size_t size, const ta::settings& chosen) {
    ta::budget meter(chosen);
    made.fill(source, size, meter);
    return meter.work_done();
  }

  sequence values() const {
    sequence all(made.values.size());
    for (std::size_t heap = 0; heap < all.size(); ++heap) all[heap] = made.values[heap];
    return all;
  }
};

/// Both methods give these values, and each takes the same steps on any kernel.
void check_code(const std::string& code, sequence expected) {
  for (const auto* method :
       std::array<const ta::detail::octal_method*, 2>{ta::fastest_method, &light}) {
    if (method == &light) expected.resize(std::min<std::size_t>(expected.size(), 30'000));
    std::vector<std::uint64_t> steps;
    for (const ta::kernel kernel : supported_kernels()) {
      INFO(code.substr(0, 60), " on kernel ", static_cast<int>(kernel), ", light ",
           method == &light);
      run each(code);
      steps.push_back(each.fill(expected.size(), {.kernel = kernel, .method = method}));
      REQUIRE(each.made.values.size() == expected.size());
      REQUIRE(first_difference(each.values(), expected) == expected.size());
      CHECK(steps.back() == steps.front());
    }
  }
}

void check_kernels(const std::string& name, const sequence& expected) {
  const std::size_t last = expected.size() - 1;
  for (const ta::kernel kernel : supported_kernels()) {
    INFO(name.substr(0, 60), " on kernel ", static_cast<int>(kernel));
    const ta::grundy_table table(ta::parse_rule(name), last,
                                 {.kernel = kernel, .use_period = false});
    REQUIRE(first_difference(values_of(table, last), expected) == expected.size());
  }
}

/// A last heap that `rounds` shortens, but never to the first heaps, which no kernel computes.
std::size_t up_to(int last) { return 2500 + static_cast<std::size_t>(rounds(last - 2500)); }

sequence textbook(const std::string& code, std::size_t last) {
  return brute::grundy_values(brute::digits_of(code),
                              code.find('[') == std::string::npos ? code.size() : last, last);
}

struct vector_width {
  template <std::size_t Width>
  static std::size_t run() {
    return Width;
  }
};

/// The bytes in this processor's widest vector that the library should use, found without its help.
std::size_t expected_width() {
#if defined(TAKEAWAY_ISO_CPP) || \
    ((defined(_WIN32) || defined(__CYGWIN__)) && defined(__x86_64__) && !defined(__clang__))
  return 8;
#elif defined(__x86_64__)
  return __builtin_cpu_supports("avx512bw") ? 64 : __builtin_cpu_supports("avx2") ? 32 : 8;
#elif defined(__AARCH64EL__) || defined(__wasm_simd128__)
  return 16;
#else
  return 8;
#endif
}

TEST_CASE("the widest kernel that the processor has is the one that runs") {
  CHECK(ta::detail::dispatch<vector_width>(ta::detail::resolve(ta::kernel::automatic)) ==
        expected_width());
  CHECK(ta::detail::dispatch<vector_width>(ta::kernel::scalar) == 8);
  const ta::kernel foreign =
      ta::is_supported(ta::kernel::neon) ? ta::kernel::avx2 : ta::kernel::neon;
  CHECK_ERROR(ta::input_error, "cannot run", ta::grundy_table(ta::nim{}, 1, {.kernel = foreign}));
}

TEST_CASE("random octal codes") {
  ta::rng source{4};
  for (int round = 0; round < rounds(30); ++round) {
    const std::string code = brute::random_code(source, round % 8 == 0 ? 9 : 4);
    check_code(code, textbook(code, up_to(3000 + static_cast<int>(source.below(1500)))));
  }
}

TEST_CASE("hexadecimal codes, tails and long codes") {
  ta::rng source{5};
  for (int round = 0; round < 12; ++round) {
    const std::string code = brute::random_code(source, 3, 16) + (round % 3 == 0 ? "[51]" : "");
    check_code(code, textbook(code, 100));
  }
  const std::string rows = "0.00" + std::string(400, '7');
  check_code(rows, textbook(rows, 500));
  const std::string longest = "0.3" + std::string(4094, '0') + "7";
  check_code(longest, textbook(longest, up_to(7000)));
}

TEST_CASE("sparse games, with parity masks, late rare heaps and values past 8 bits") {
  for (const char* code : {"4!.0", "0.4!", "0.127", "0.104", "0.106", "0.007", "0.354"}) {
    check_code(code, textbook(code, up_to(5000)));
  }
  // Officers passes 255 at heap 10344. The rare heaps of 0.376 lie further back than a chunk.
  check_code("0.6", brute::sparse_space_values("0.6", up_to(24'000)));
  check_code("0.376", brute::sparse_space_values("0.376", up_to(48'000)));
  for (const char* code : {"0.16", "0.56", "0.167", "0.356"}) {
    check_code(code, brute::sparse_space_values(code, up_to(40'000)));
  }
}

TEST_CASE("chunks take in rare heaps that keep coming") {
  // For ever in the first two. In 0.126 and 0.602 an odd shrink from a rare heap decides a value,
  // and 0.264 has more planes than one pass over the nibbles collects.
  for (const char* code : {"0.165", "0.143", "0.14", "0.126", "0.602", "0.264"}) {
    check_code(code, textbook(code, up_to(16'000)));
  }
}

TEST_CASE("rare heaps that never end, among values so few that one plane holds them") {
  for (const char* code : {"0.07", "0.226", "0.17"}) check_code(code, textbook(code, up_to(6000)));
}

TEST_CASE("dense games, with one amount that splits or several, and with barred halves") {
  for (const char* code : {"0.06", "0.76", "0.004", "0.6!01", "4!.02", "0.600000000004"})
    check_code(code, textbook(code, up_to(5000)));
  // Here the rare heaps thin out, so a prefix is scanned and the later ones are marked.
  check_code("0.264", brute::sparse_space_values("0.264", up_to(30'000)));
  // The amounts that split lie further apart than a batch is long.
  const std::string spread = "0.04" + std::string(200, '0') + "6" + std::string(1500, '0') + "4";
  check_code(spread, textbook(spread, up_to(5000)));
}

TEST_CASE("values with a third digit") {
  // The shrinks take the values past 12 bits, and the splits still decide some.
  const std::string code = "0.77" + std::string(4200, '3');
  const sequence expected = textbook(code, 10'000);
  REQUIRE(*std::max_element(expected.begin(), expected.end()) >= 4096);
  check_code(code, expected);
}

TEST_CASE("a chunk that guesses wrongly, or with values past 8 bits, gives the proved values") {
  for (const char* code : {"0.16", "0.376", "0.6"}) {
    check_code(code, brute::sparse_space_values(code, up_to(100'000)));
  }
}

TEST_CASE("codes that never split take few steps a heap, however long they are") {
  const std::string spread = "0.3" + std::string(300, '0') + "2013";
  for (const std::string& code :
       {std::string("0.333"), std::string("0.3033"), "0." + std::string(70, '3'), spread}) {
    check_code(code, textbook(code, up_to(5000)));
  }
  const std::string longest = "0.3" + std::string(50'000, '0') + "3";
  CHECK(run(longest).fill(200'000, {.method = &light}) < 200'000 * 25);
}

TEST_CASE("the dense method goes on inside a window, while the values between are dropped") {
  const sequence expected = brute::sparse_space_values("0.354", up_to(60'000));
  constexpr std::size_t window = 8192;
  for (const ta::kernel kernel : supported_kernels()) {
    const ta::settings chosen{.kernel = kernel, .method = &light};
    run each("0.354");
    each.fill(3 * window, chosen);
    for (std::size_t dropped = 4096; dropped + 3 * window < expected.size(); dropped += 4096) {
      ta::budget meter(chosen);
      each.made.values.erase(window + 256, 4096);
      each.source.keep_to_window(window, *each.source.colours());
      REQUIRE(each.made.fill(each.source, 3 * window, meter));
      for (std::size_t place = 2 * window; place < 3 * window; ++place)
        REQUIRE(each.made.values[place] == expected[dropped + place]);
    }
  }
}

TEST_CASE("a limit stops at the same heap on every kernel") {
  for (const char* code : {"0.106", "0.6", "0.06"}) {
    std::vector<std::size_t> reached;
    for (const ta::kernel kernel : supported_kernels()) {
      run each(code);
      each.fill(4'000'000, {.max_work = 3'000'000, .kernel = kernel, .method = ta::fastest_method});
      reached.push_back(each.made.values.size());
      CHECK(reached.back() == reached.front());
    }
    CHECK(reached.front() < 4'000'000);
  }
}

TEST_CASE("the methods stop for want of memory, and either goes on from there") {
  const sequence expected = brute::sparse_space_values("0.56", up_to(30'000));
  run each("0.56");
  int stops = 0;
  for (std::uint64_t bytes = 30'000; each.made.values.size() < expected.size();
       bytes += bytes / 8) {
    ta::settings chosen{.max_bytes = bytes, .method = ta::fastest_method};
    if (++stops % 3 == 0) chosen.method = &light;
    each.fill(std::min(expected.size(), each.made.values.size() + 3000), chosen);
    REQUIRE(stops < 100);
  }
  CHECK(stops > 12);
  CHECK(first_difference(each.values(), expected) == expected.size());
}

TEST_CASE("tables always have the fastest method, and a game's refusal says how to get it") {
  const ta::octal rule{"0.354"};
  const heap_list at{300'000};
  ta::settings chosen{.max_work = 8'000'000, .method = &light};
  const auto value = ta::grundy_table(rule, at[0], chosen)[at[0]];
  CHECK(ta::grundy_stream(rule, chosen).checksum(300'000) ==
        ta::grundy_stream(rule).checksum(300'000));
  CHECK_ERROR(ta::limit_error, "max_work", game_of("0.354", false, chosen).outcome(at));
  chosen.method = ta::fastest_method;
  CHECK((game_of("0.354", false, chosen).outcome(at) == ta::outcome::loss) == (value.value() == 0));

  chosen.method = nullptr;
  ta::budget meter(chosen);
  run each("0.354");
  CHECK(each.made.fill(each.source, 300'000, meter) == ta::detail::is_compiled);
  if (meter.stopped())
    CHECK(meter.why_stopped().find("takeaway::fastest_method") != std::string::npos);
}

TEST_CASE("a table under a small work limit grows with every call" * needs_exceptions()) {
  for (const char* code : {"0.56", "0.3F"}) {
    const int last = code[2] == '5' ? 9000 : 200;
    ta::grundy_builder builder(ta::octal{code}, {.max_work = 50, .use_period = false});
    for (std::uint64_t had = 0; had + 300 < static_cast<std::uint64_t>(last) || had < 100;) {
      CHECK_ERROR(ta::limit_error, "work", builder.extend_to(last));
      REQUIRE(builder.table().last_heap() > had);
      had = builder.table().last_heap();
    }
    const std::uint64_t reached = builder.table().last_heap();
    CHECK(values_of(builder.table(), reached) == textbook(code, reached));
  }
}

TEST_CASE("subtraction sets of every shape") {
  ta::rng source{6};
  for (const heap_list& shape : std::vector<heap_list>{{1, 9},
                                                       {2, 8},
                                                       {3, 8},
                                                       {7, 7},
                                                       {7, 12},
                                                       {5, 70},
                                                       {6, 5000},
                                                       {12, 40},
                                                       {40, 700},
                                                       {200, 300}}) {
    for (int round = 0; round < 3; ++round) {
      const brute::random_set set(source, shape[0], shape[1]);
      check_kernels("sub:" + set.text,
                    brute::grundy_values(set.digits(), 5000, 9000 + source.below(9000)));
    }
  }
  const brute::random_set distant(source, 60, 150'000);
  check_kernels("sub:" + distant.text, brute::grundy_values(distant.digits(), 150'000, 200'000));
  const auto is_square = [](int take) {
    return take > 0 && std::pow(std::round(std::sqrt(take)), 2) == take ? 3 : 0;
  };
  check_kernels("sub:squares", brute::grundy_values(is_square, 80'000, 80'000));
  const auto in_runs = [](int take) {
    return (take >= 2 && take <= 700) || take == 900 || (take >= 1500 && take <= 1600) ? 3 : 0;
  };
  check_kernels("sub:2..700,900,1500..1600", brute::grundy_values(in_runs, 1600, 9000));
  check_kernels("allbut:2,3,7", textbook("0.3003330[3]", 3000));
}

TEST_CASE("values that outgrow 16 bits") {
  // With 100001 barred, each value up to 100000 is new, and the next heap repeats the value 0.
  sequence expected(100'002);
  for (std::size_t heap = 0; heap <= 100'000; ++heap) expected[heap] = heap;
  check_kernels("sub:1..100000,100002", expected);
  CHECK(ta::grundy_table(ta::parse_rule("sub:1..100000,100002"), 100'001).bytes() ==
        4 * expected.size());
  CHECK(ta::grundy_table(ta::octal{"0.6"}, 9999).bytes() == 10'000);
}

TEST_CASE("a table that grows in steps across the edges of chunks has the same values") {
  for (const char* name : {"0.6", "0.127", "0.76", "sub:squares", "sub:2,5,7", "sub:1..80,90"}) {
    INFO(name);
    const ta::any_heap_rule rule = ta::parse_rule(name);
    const ta::settings plain{.use_period = false};
    const sequence expected = values_of(ta::grundy_table(rule, 40'000, plain), 40'000);
    ta::grundy_builder builder(rule, plain);
    for (const int edge : {8, 66, 2048, 2560, 4096, 4096 + 512, 32'768}) {
      for (int last = edge - 3; last <= edge + 3; ++last) builder.extend_to(last);
      if (edge == 2560) builder = ta::grundy_builder(builder.table(), plain);
    }
    builder.extend_to(40'000);
    CHECK(first_difference(values_of(builder.table(), 40'000), expected) == expected.size());
  }
}

TEST_CASE("threads give the same values in the same steps") {
  for (const auto& [code, threads] :
       {std::pair{"0.6", 2U}, {"0.376", 3U}, {"0.165", 2U}, {"0.76", 2U}}) {
    const auto size = 25'000 + static_cast<std::size_t>(rounds(code[2] == '7' ? 5000 : 80'000));
    run alone(code);
    run shared(code);
    CHECK(alone.fill(size, {.method = ta::fastest_method}) ==
          shared.fill(size, {.threads = threads, .method = ta::fastest_method}));
    CHECK(shared.values() == alone.values());
  }
  CHECK_ERROR(ta::input_error, "threads", ta::grundy_table(ta::nim{}, 1, {.threads = 0}));
}

}  // namespace kernel_test
