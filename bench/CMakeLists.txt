find_package(Boost 1.74 CONFIG REQUIRED)
find_package(benchmark 1.7 CONFIG REQUIRED)

# The table needs only these two, and so is the quicker to build.
add_library(takeaway_compared OBJECT grundy_bench.cpp move_bench.cpp)
target_link_libraries(takeaway_compared PUBLIC takeaway::compiled benchmark::benchmark)

add_executable(takeaway_table table.cpp)
target_link_libraries(takeaway_table PRIVATE takeaway_compared)

add_executable(takeaway_bench graph_bench.cpp opponent_bench.cpp question_bench.cpp search_bench.cpp)
target_include_directories(takeaway_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(takeaway_bench PRIVATE takeaway_compared takeaway::big benchmark::benchmark_main)
set_target_properties(takeaway_table takeaway_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
