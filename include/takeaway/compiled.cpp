// The heavy parts of the library, compiled once. Link it, and define TAKEAWAY_COMPILED in the files
// that include the library. In CMake, takeaway::compiled does both.
#define TAKEAWAY_BUILDING_COMPILED
#include "takeaway/takeaway.hpp"
