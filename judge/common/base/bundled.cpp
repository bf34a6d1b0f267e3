#include "judge/common/base/bundled.hpp"

#include <stdexcept>
#include <string>

namespace judge {

std::string_view bundled_text(std::string_view name) {
    for (const BundledFile& file : bundled_files()) {
        if (file.name == name) return file.text;
    }
    throw std::out_of_range("no bundled file " + std::string(name));
}

std::string_view bundled_problems_folder() { return JUDGE_PROBLEMS; }

std::string_view judge_version() { return JUDGE_VERSION; }

}  // namespace judge
