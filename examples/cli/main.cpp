// The `takeaway` command: its settings, and how errors become exit statuses.
#include <csignal>
#include <new>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

#include "arguments.hpp"
#include "takeaway/takeaway.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

/// A number, or "unlimited". K, M, G and T multiply it by powers of `kilo`.
std::uint64_t parse_limit(const std::string& text, std::uint64_t kilo, const char* what) {
  std::string number = ta::bare_name(text);
  if (number == "unlimited") return ta::unlimited;
  if (text.find('-') != std::string::npos) number = text;
  for (const char letter : {'b', 'i'}) {
    if (kilo == 1024 && number.ends_with(letter)) number.pop_back();
  }
  std::uint64_t scale = 1;
  if (const std::size_t unit = std::string_view("kmgt").find(number.empty() ? ' ' : number.back());
      unit < 4) {
    for (std::size_t i = 0; i <= unit; ++i) scale *= kilo;
    number.pop_back();
  }
  const std::uint64_t count = ta::parse_number(number, what);
  return count > ta::unlimited / scale ? ta::unlimited : count * scale;
}

template <class Value>
Value choose(const char* what, const std::string& typed,
             std::initializer_list<std::pair<std::string_view, Value>> choices) {
  std::vector<std::string_view> names;
  for (const auto& choice : choices) {
    if (choice.first == ta::bare_name(typed)) return choice.second;
    names.push_back(choice.first);
  }
  if (typed.empty()) refuse("a {} is missing{}", {what, ta::suggestion(typed, names)});
  refuse("unknown {} {:?}{}", {what, typed, ta::suggestion(typed, names)});
}

ta::settings settings_for(const options& asked) {
  using ta::kernel;
  ta::settings settings;
  if (!asked.checkpoint.empty()) settings.max_work = ta::unlimited;
  if (!asked.max_work.empty()) settings.max_work = parse_limit(asked.max_work, 1000, "--max-work");
  if (!asked.max_memory.empty())
    settings.max_bytes = parse_limit(asked.max_memory, 1024, "--max-memory");
  settings.threads = ta::parse_number<unsigned>(asked.threads, "--threads");
  settings.use_period = !asked.no_period;
  settings.on_progress = show_progress;

  settings.kernel = choose<kernel>("kernel", asked.kernel,
                                   {{"auto", kernel::automatic},
                                    {"avx512", kernel::avx512},
                                    {"avx2", kernel::avx2},
                                    {"neon", kernel::neon},
                                    {"scalar", kernel::scalar}});
  if (!ta::is_supported(settings.kernel))
    refuse("this processor cannot run the kernel {:?}", {asked.kernel});
  return settings;
}

status run(int argc, char** argv) {
  request asked{read_options(argc, argv, "takeaway " + std::string(ta::version))};
  if (!asked.fault.empty()) refuse(asked.fault);
  if (!asked.help.empty()) {
    print(asked.help);
    return answered;
  }
  const auto action = choose<status (*)(const request&)>("command", asked.command,
                                                         {{"solve", solve},
                                                          {"grundy", grundy},
                                                          {"period", period},
                                                          {"quotient", quotient},
                                                          {"play", play},
                                                          {"match", match}});
  asked.settings = settings_for(asked);
#if defined(__GLIBC__)
  // This allocator would otherwise keep and copy blocks of up to 32 MiB, past --max-memory.
  const auto kept =
      static_cast<int>(std::min<std::uint64_t>(asked.settings.max_bytes / 64, 1 << 20));
  mallopt(M_MMAP_THRESHOLD, kept);
  mallopt(M_TRIM_THRESHOLD, 2 * kept);
#endif
  expand_presets(asked);
  return action(asked);
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
#if defined(SIGPIPE) && defined(SIGXFSZ)
  // A closed pipe or a file size limit then makes the write fail, and does not kill the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  try {
    const cli::status result = cli::run(argc, argv);
    cli::flush();
    return result;
  } catch (const takeaway::limit_error& stop) {
    cli::tell(cli::with_advice(stop));
    return cli::limit_reached;
  } catch (const takeaway::cancelled&) {
    return cli::interrupted;
  } catch (const std::bad_alloc&) {
    cli::tell("the machine ran out of memory before --max-memory was reached");
    return cli::limit_reached;
  } catch (const std::exception& fault) {
    if (*fault.what() != '\0') cli::tell(fault.what());
    return dynamic_cast<const cli::input_error*>(&fault) != nullptr ? cli::bad_input : cli::failed;
  }
}
