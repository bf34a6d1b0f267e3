#pragma once

#include <set>
#include <string>
#include <string_view>

namespace judge::classroom {

/// Whether an editor, compiler or archiver made the file or folder of this name.
bool is_clutter(std::string_view step);

/// The part of a path that such a tool made.
struct Clutter {
    /// Of the path up to the end of that file or folder. 0 if there is none.
    std::size_t length = 0;
    /// Students do save their own source in `venv/` or `Debug/`, but never in `site-packages/`.
    bool may_hold_work = false;
};

/// `environments` are the folders that have a `pyvenv.cfg`, each with a slash at its end.
Clutter find_clutter(std::string_view path, const std::set<std::string, std::less<>>& environments);

}  // namespace judge::classroom
