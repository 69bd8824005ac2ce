#pragma once

#include <benchmark/benchmark.h>

#include <string>

/// Registers a benchmark that times `work()`.
template <class Work>
void time_it(const std::string& name, benchmark::TimeUnit unit, const Work& work) {
  const auto loop = [given = work](benchmark::State& state) mutable {
    while (state.KeepRunning()) benchmark::DoNotOptimize(given());
  };
  benchmark::RegisterBenchmark(name.c_str(), loop)->Unit(unit)->UseRealTime();
}

/// Hides the heaps from the compiler, so that it cannot answer ahead of time.
template <class Heaps, class Ask>
void time_on(const std::string& name, benchmark::TimeUnit unit, Heaps heaps, const Ask& ask) {
  time_it(name, unit, [=]() mutable { return benchmark::DoNotOptimize(heaps), ask(heaps); });
}
