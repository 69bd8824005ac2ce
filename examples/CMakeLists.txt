if(TAKEAWAY_BUILD_CLI)
  find_package(Boost 1.74 CONFIG REQUIRED)
  find_package(CLI11 2.1 CONFIG REQUIRED)

  # Three units, so that the game's templates, the tables' and the option parser are each compiled
  # once. The parser runs once, and would take longer to optimise than it could ever gain.
  set(game_sources cli/play.cpp cli/solve.cpp)
  set(table_sources cli/grundy.cpp cli/main.cpp cli/survey.cpp)
  set_source_files_properties(${game_sources} PROPERTIES UNITY_GROUP games)
  set_source_files_properties(${table_sources} PROPERTIES UNITY_GROUP tables)
  set_source_files_properties(cli/options.cpp PROPERTIES COMPILE_OPTIONS -O0)
  add_executable(takeaway_cli ${game_sources} ${table_sources} cli/options.cpp)
  target_link_libraries(takeaway_cli PRIVATE takeaway::big takeaway::compiled CLI11::CLI11)
  # The kernels and the searches on 64-bit heaps are in the compiled library. What is left runs
  # within a few percent at -O1, and compiles in two thirds of the time.
  target_compile_options(takeaway_cli PRIVATE $<$<CONFIG:Release>:-O1>
                         $<$<CXX_COMPILER_ID:GNU>:-fno-inline-functions-called-once>)
  target_compile_definitions(takeaway_cli PRIVATE CLI11_HAS_FILESYSTEM=0)  # no option checks a path
  set_target_properties(takeaway_cli PROPERTIES OUTPUT_NAME takeaway UNITY_BUILD ON
                        UNITY_BUILD_MODE GROUP RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

if(TAKEAWAY_BUILD_EXAMPLES)
  foreach(example chomp cram marienbad nim_bas win_rates)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE takeaway::compiled)
    set_target_properties(${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  endforeach()
endif()
