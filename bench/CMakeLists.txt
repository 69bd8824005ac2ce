find_package(Boost 1.74 CONFIG REQUIRED)
find_package(benchmark 1.7 CONFIG REQUIRED)

add_executable(takeaway_bench graph_bench.cpp grundy_bench.cpp opponent_bench.cpp question_bench.cpp search_bench.cpp)
target_include_directories(takeaway_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(takeaway_bench PRIVATE takeaway::big benchmark::benchmark_main)
set_target_properties(takeaway_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
