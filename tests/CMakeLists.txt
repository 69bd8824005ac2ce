find_package(Boost 1.74 CONFIG REQUIRED)
find_package(doctest 2.4 CONFIG REQUIRED)
set(TAKEAWAY_REFERENCE_DATA ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "The folder with the published values that the conformance test reads")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/[a-z_]*\\.cpp$")

# The library's templates take far longer to compile than the tests do, so tests that use the same
# games are joined into one unit, as far as a gigabyte allows. Any other file is a unit of its own.
function(join_tests unit)
  list(JOIN ARGN "|" starts)
  list(FILTER sources INCLUDE REGEX "/tests/(${starts})[a-z_]*\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
endfunction()
join_tests(numbers analysis/ core/ platform/ tasks)
join_tests(published conformance/ misere/)
join_tests(sequences grundy/)
join_tests(built_in rules/ engine/game)
join_tests(own_rules rules/own)
join_tests(boards search/ engine/coin)
join_tests(opponents strategy/)

add_library(takeaway_test_main OBJECT main.cpp support/brute.cpp)
target_link_libraries(takeaway_test_main PUBLIC takeaway::big takeaway::compiled doctest::doctest)
target_include_directories(takeaway_test_main PUBLIC .)
# The heavy parts come optimised from takeaway::compiled. To optimise the rest would cost more time
# than it saves.
target_compile_options(takeaway_test_main PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Og>)
set_source_files_properties(support/brute.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O2>)

add_executable(takeaway_tests ${sources})
set_target_properties(takeaway_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_link_libraries(takeaway_tests PRIVATE takeaway_test_main)
target_precompile_headers(takeaway_tests PRIVATE <doctest/doctest.h> <takeaway/takeaway.hpp>)
target_compile_definitions(takeaway_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           TAKEAWAY_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
                           TAKEAWAY_REFERENCE_DATA="${TAKEAWAY_REFERENCE_DATA}")

add_test(NAME library COMMAND takeaway_tests --test-suite-exclude=conformance)
add_test(NAME conformance COMMAND takeaway_tests --test-suite=conformance)
set_tests_properties(conformance PROPERTIES SKIP_REGULAR_EXPRESSION "reference data is absent")

add_executable(takeaway_allocation_tests engine/allocations.cpp)
target_link_libraries(takeaway_allocation_tests PRIVATE takeaway_test_main)
add_test(NAME allocations COMMAND takeaway_allocation_tests)

# The command needs exceptions, so the tests of its readers are a program of their own.
if(TARGET takeaway_cli)
  add_executable(takeaway_reader_tests cli/reader_test.cpp)
  target_link_libraries(takeaway_reader_tests PRIVATE takeaway_test_main)
  add_test(NAME cli/readers COMMAND takeaway_reader_tests)
endif()

# The command, the examples, the manual and the compile errors are tested from the shell.
find_program(BATS bats)
if(TARGET takeaway_cli AND TAKEAWAY_BUILD_EXAMPLES)
  set(for_samples CXX=${CMAKE_CXX_COMPILER} "CXXFLAGS=${CMAKE_CXX_FLAGS}"
                  TAKEAWAY_LIBRARY=$<TARGET_FILE:takeaway_compiled>
                  BOOST_INCLUDE=$<TARGET_PROPERTY:Boost::headers,INTERFACE_INCLUDE_DIRECTORIES>)
  foreach(script cli/command cli/files cli/play docs release recipe compile_errors
                 platform/handler platform/homebrew)
    if(BATS)
      add_test(NAME ${script} COMMAND ${BATS} --print-output-on-failure ${CMAKE_CURRENT_SOURCE_DIR}/${script}.bats)
      set_tests_properties(${script} PROPERTIES ENVIRONMENT "${for_samples}"
                           ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin")
    else()
      add_test(NAME ${script} COMMAND bats)
      set_tests_properties(${script} PROPERTIES DISABLED TRUE)
    endif()
  endforeach()
  # The longest start first.
  set_tests_properties(docs library compile_errors conformance release PROPERTIES COST 100)
endif()
