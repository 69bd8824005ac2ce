# Joins takeaway.hpp and all that it includes into OUTPUT, each header after those that it needs.
function(append_header name)
  get_property(seen GLOBAL PROPERTY "seen ${name}")
  if(seen)
    return()
  endif()
  set_property(GLOBAL PROPERTY "seen ${name}" TRUE)
  file(READ ${INCLUDE}/${name} text)
  string(REGEX MATCHALL "#include \"takeaway/[^\"]+\"" includes "${text}")
  foreach(line IN LISTS includes)
    string(REGEX MATCH "takeaway/[^\"]+" needed "${line}")
    append_header(${needed})
  endforeach()
  string(REGEX REPLACE "(#include \"takeaway/[^\"]+\"|#pragma once)\n" "" text "${text}")
  file(APPEND ${OUTPUT} "${text}\n")
endfunction()

file(WRITE ${OUTPUT} "// The takeaway library in one generated file. Define TAKEAWAY_WITH_BOOST for takeaway::big.
#ifndef TAKEAWAY_SINGLE_HEADER
#define TAKEAWAY_SINGLE_HEADER
")
# The other libraries' macros are set aside once, around the whole.
append_header(takeaway/platform/enter.hpp)
set_property(GLOBAL PROPERTY "seen takeaway/platform/leave.hpp" TRUE)
append_header(takeaway/takeaway.hpp)
file(APPEND ${OUTPUT} "#ifdef TAKEAWAY_WITH_BOOST\n")
append_header(takeaway/big.hpp)
file(READ ${INCLUDE}/takeaway/platform/leave.hpp leave)
file(APPEND ${OUTPUT} "#endif\n${leave}#endif\n")
