#pragma once

#include <string_view>
#include <vector>

namespace judge::report {

struct SourceRun {
    /// "keyword", "string", "number" or "comment"; empty for plain text.
    std::string_view style;
    /// A view into the source, with no line break.
    std::string_view text;
};

/// The source's lines, each cut into runs. The language goes by the file's name; an unknown one is all plain.
std::vector<std::vector<SourceRun>> highlight(std::string_view file_name, std::string_view source);

}  // namespace judge::report
