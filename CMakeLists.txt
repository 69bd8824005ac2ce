cmake_minimum_required(VERSION 3.21)

file(STRINGS include/takeaway/takeaway.hpp version_line REGEX "string_view version")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" takeaway_version "${version_line}")
project(takeaway VERSION ${takeaway_version} LANGUAGES CXX
        DESCRIPTION "Exact answers and opponents for take-away games")

# A project that includes this one gets the two library targets and nothing else.
option(TAKEAWAY_BUILD_CLI "Build the takeaway command" ${PROJECT_IS_TOP_LEVEL})
option(TAKEAWAY_BUILD_EXAMPLES "Build the example programs" ${PROJECT_IS_TOP_LEVEL})
option(TAKEAWAY_BUILD_BENCH "Build the benchmarks" OFF)
option(TAKEAWAY_COMPILED "Add takeaway::compiled, which compiles the heavy parts once" OFF)
option(TAKEAWAY_INSTALL "Add install and package rules" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
add_library(takeaway INTERFACE)
add_library(takeaway::takeaway ALIAS takeaway)
target_compile_features(takeaway INTERFACE cxx_std_20)
# WebAssembly has threads only in a page that is served for them, so the program decides.
if(NOT CMAKE_SYSTEM_NAME MATCHES "^(Emscripten|WASI)$")
  find_package(Threads REQUIRED)
endif()
target_link_libraries(takeaway INTERFACE $<$<NOT:$<PLATFORM_ID:Emscripten,WASI>>:Threads::Threads>)
target_include_directories(takeaway INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_library(takeaway_big INTERFACE)
add_library(takeaway::big ALIAS takeaway_big)
set_target_properties(takeaway_big PROPERTIES EXPORT_NAME big)
target_link_libraries(takeaway_big INTERFACE takeaway)
find_package(Boost 1.74 CONFIG QUIET)
if(Boost_FOUND)
  target_link_libraries(takeaway_big INTERFACE $<BUILD_INTERFACE:Boost::headers>)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
  # The kernels are vectorised by hand, so -O3 would only slow the build down.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  set(CMAKE_CXX_EXTENSIONS OFF)
  # GCC collects its garbage early, which is slow, and then lets it double, which can pass a gigabyte.
  add_compile_options("$<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=420000;--param=ggc-min-expand=40>")
  if(MSVC)
    add_compile_options(/bigobj /utf-8)
  elseif(MINGW)
    add_compile_options(-Wa,-mbig-obj)
  endif()
  option(BUILD_TESTING "Build the tests" ON)
  add_custom_target(takeaway_single_header
    COMMAND ${CMAKE_COMMAND} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
            -DOUTPUT=${PROJECT_BINARY_DIR}/single/takeaway.hpp
            -P ${PROJECT_SOURCE_DIR}/.tools/cmake/single_header.cmake
    COMMENT "Writing single/takeaway.hpp")
endif()

# The command, the examples, the tests and the manual's samples all share its one object.
if(TAKEAWAY_COMPILED OR PROJECT_IS_TOP_LEVEL OR TAKEAWAY_BUILD_CLI OR TAKEAWAY_BUILD_EXAMPLES)
  include(.tools/cmake/compiled.cmake)
  takeaway_add_compiled(${PROJECT_SOURCE_DIR}/include)
endif()

add_subdirectory(examples)
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(TAKEAWAY_BUILD_BENCH)
  add_subdirectory(bench)
endif()
if(TAKEAWAY_INSTALL)
  include(.tools/cmake/install.cmake)
endif()
