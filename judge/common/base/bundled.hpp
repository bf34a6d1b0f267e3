#pragma once

#include <map>
#include <span>
#include <string_view>

namespace judge {

/// A file compiled into the program, named by its path below `judge/`.
struct BundledFile {
    std::string_view name;
    std::string_view text;
};

std::span<const BundledFile> bundled_files();

/// Throws std::out_of_range when no such file is bundled.
std::string_view bundled_text(std::string_view name);

/// po/ko.po: each `msgstr` by its `msgid`.
const std::map<std::string_view, std::string_view>& korean_catalogue();

/// Where the bundled problems were when the program was built.
std::string_view bundled_problems_folder();

std::string_view judge_version();

}  // namespace judge
