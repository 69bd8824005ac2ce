#pragma once

/// Makes a function or a class a template with nothing to fill in. A compiler works through every
/// plain inline function in a header, and through all the containers and algorithms that it uses,
/// but through a template only if the program calls it. That more than halves the cost of including
/// the library. A lazy function is called as any other; a lazy class is named with `<>`.
#define TAKEAWAY_LAZY template <class Lazy = void>
