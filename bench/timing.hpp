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
