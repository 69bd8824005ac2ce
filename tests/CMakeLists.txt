find_package(Boost 1.74 CONFIG REQUIRED)
find_package(doctest 2.4 CONFIG REQUIRED)
set(TAKEAWAY_REFERENCE_DATA ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "The folder with the published values that the conformance test reads")

# The library's templates take far longer to compile than the tests do, so the tests are joined
# into two units, one for each core of a small machine.
set(with_boost
    analysis/count_test.cpp
    core/nimber_field_test.cpp core/numbers_test.cpp core/parse_test.cpp
    engine/big_test.cpp
    grundy/checkpoint_test.cpp grundy/kernel_test.cpp grundy/outcome_test.cpp grundy/period_test.cpp
    grundy/stream_test.cpp grundy/subtraction_test.cpp grundy/table_test.cpp
    platform/large_numbers_test.cpp platform/wide_test.cpp
    tasks_test.cpp)
set(without_boost
    analysis/explain_test.cpp
    conformance/misere_play_test.cpp conformance/normal_play_test.cpp conformance/own_games_test.cpp
    engine/coin_game_test.cpp engine/compound_test.cpp engine/game_test.cpp engine/state_game_test.cpp
    misere/misere_test.cpp misere/quotient_builder_test.cpp misere/quotient_checker_test.cpp
    misere/quotient_presentation_test.cpp misere/wild_solver_test.cpp
    rules/heap_rules_test.cpp rules/named_sets_test.cpp rules/notation_test.cpp
    rules/own_position_rule_test.cpp rules/own_rule_test.cpp rules/position_rules_test.cpp
    rules/rule_types_test.cpp rules/unequal_parts_test.cpp
    search/graph_test.cpp search/memo_table_test.cpp search/nimber_search_test.cpp
    strategy/limits_test.cpp strategy/strategy_test.cpp)
set_source_files_properties(${with_boost} PROPERTIES UNITY_GROUP with_boost)
set_source_files_properties(${without_boost} PROPERTIES UNITY_GROUP without_boost)
add_executable(takeaway_tests ${with_boost} ${without_boost} main.cpp)
set_target_properties(takeaway_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(takeaway_tests PRIVATE .)
# The heavy parts come optimised from takeaway::compiled. To optimise the rest would cost more time
# than it saves.
include(${PROJECT_SOURCE_DIR}/.tools/cmake/compiled.cmake)
takeaway_add_compiled(${PROJECT_SOURCE_DIR}/include)
target_link_libraries(takeaway_tests PRIVATE takeaway::big takeaway::compiled doctest::doctest)
set(quick_to_compile $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Og>)
target_compile_options(takeaway_tests PRIVATE ${quick_to_compile})
target_compile_definitions(takeaway_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           TAKEAWAY_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
                           TAKEAWAY_REFERENCE_DATA="${TAKEAWAY_REFERENCE_DATA}")

add_test(NAME library COMMAND takeaway_tests --test-suite-exclude=conformance)
add_test(NAME conformance COMMAND takeaway_tests --test-suite=conformance)
set_tests_properties(conformance PROPERTIES SKIP_REGULAR_EXPRESSION "reference data is absent")

# The command needs exceptions, so the tests of its readers are a program of their own.
if(TARGET takeaway_cli)
  add_executable(takeaway_reader_tests cli/reader_test.cpp main.cpp)
  target_include_directories(takeaway_reader_tests PRIVATE .)
  target_link_libraries(takeaway_reader_tests PRIVATE takeaway::big doctest::doctest)
  target_compile_options(takeaway_reader_tests PRIVATE ${quick_to_compile})
  add_test(NAME cli/readers COMMAND takeaway_reader_tests)
endif()

# The command, the examples, the manual and the compile errors are tested from the shell.
find_program(BATS bats)
if(TARGET takeaway_cli AND TAKEAWAY_BUILD_EXAMPLES)
  foreach(script cli/command cli/files cli/play docs release recipe compile_errors
                 platform/handler platform/homebrew)
    if(BATS)
      add_test(NAME ${script} COMMAND ${BATS} --print-output-on-failure ${CMAKE_CURRENT_SOURCE_DIR}/${script}.bats)
      set_tests_properties(${script} PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}"
                           ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin")
    else()
      add_test(NAME ${script} COMMAND bats)
      set_tests_properties(${script} PROPERTIES DISABLED TRUE)
    endif()
  endforeach()
endif()
