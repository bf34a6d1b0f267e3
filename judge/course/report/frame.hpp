#pragma once

#include <string>

#include "judge/common/base/text.hpp"

namespace judge::report {

/// A document too large to hold: the students' own parts go between each two of these pieces.
using Frame = Strings;

/// Cuts `text` at each marker in turn, and drops the markers.
inline Frame cut_at(std::string text, const Strings& markers) {
    Frame frame;
    for (const std::string& marker : markers) {
        const std::size_t at = text.find(marker);
        frame.push_back(text.substr(0, at));
        text.erase(0, at + marker.size());
    }
    frame.push_back(std::move(text));
    return frame;
}

}  // namespace judge::report
