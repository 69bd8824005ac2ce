# Defines takeaway::takeaway and takeaway::big. Boost is imported only for the component `big`,
# and takeaway::compiled is defined only for the component `compiled`.
cmake_policy(VERSION 3.15...3.25)
include(CMakeFindDependencyMacro)
if(NOT CMAKE_SYSTEM_NAME MATCHES "^(Emscripten|WASI)$")
  find_dependency(Threads)
endif()

set(takeaway_takeaway_FOUND TRUE)
set(takeaway_compiled_FOUND TRUE)
if("big" IN_LIST takeaway_FIND_COMPONENTS)
  find_package(Boost 1.74 CONFIG QUIET)
  set(takeaway_big_FOUND ${Boost_FOUND})
endif()
foreach(takeaway_component IN LISTS takeaway_FIND_COMPONENTS)
  if(takeaway_FIND_REQUIRED_${takeaway_component} AND NOT takeaway_${takeaway_component}_FOUND)
    set(takeaway_FOUND FALSE)
    set(takeaway_NOT_FOUND_MESSAGE
        "The component ${takeaway_component} is missing. There are takeaway, compiled, and big, which needs Boost 1.74.")
    return()
  endif()
endforeach()

if(NOT TARGET takeaway::takeaway)
  include(${CMAKE_CURRENT_LIST_DIR}/takeaway-targets.cmake)
  set_property(TARGET takeaway::big APPEND PROPERTY INTERFACE_LINK_LIBRARIES
               $<TARGET_NAME_IF_EXISTS:Boost::headers>)
endif()

if("compiled" IN_LIST takeaway_FIND_COMPONENTS)
  include(${CMAKE_CURRENT_LIST_DIR}/compiled.cmake)
  get_target_property(takeaway_include_dir takeaway::takeaway INTERFACE_INCLUDE_DIRECTORIES)
  takeaway_add_compiled(${takeaway_include_dir})
endif()
