# Defines takeaway::compiled. It is built from source in the project that uses it, also from an
# installed tree, so it has that project's compiler and flags.
function(takeaway_add_compiled include_dir)
  if(NOT TARGET takeaway::compiled)
    add_library(takeaway_compiled STATIC EXCLUDE_FROM_ALL ${include_dir}/takeaway/compiled.cpp)
    add_library(takeaway::compiled ALIAS takeaway_compiled)
    target_link_libraries(takeaway_compiled PUBLIC takeaway::takeaway)
    target_compile_definitions(takeaway_compiled INTERFACE TAKEAWAY_COMPILED)
  endif()
endfunction()
