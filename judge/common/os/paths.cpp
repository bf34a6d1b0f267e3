#include "judge/common/os/paths.hpp"

#include <glob.h>

#include <cstdlib>
#include <filesystem>

namespace judge::os {
namespace {

namespace fs = std::filesystem;

fs::path without_final_slash(const fs::path& path) {
    return path.has_filename() || !path.has_relative_path() ? path : path.parent_path();
}

fs::file_type type_of(const std::string& path) {
    std::error_code ignored;
    return fs::status(path, ignored).type();
}

}  // namespace

std::string resolve(const std::string& folder, const std::string& path) {
    const std::string joined = fs::path(folder) / path;
    const std::string tidy = without_final_slash(fs::path(joined).lexically_normal());
    return !contains(joined, "..") || real_path(tidy) == real_path(joined) ? tidy : joined;
}

std::string real_path(const std::string& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    const fs::path real = fs::weakly_canonical(absolute, error);
    return without_final_slash(error ? absolute.lexically_normal() : real);
}

std::string parent_of(const std::string& path) {
    const fs::path parent = without_final_slash(path).parent_path();
    return parent.empty() ? "." : parent;
}

std::string name_of(const std::string& path) { return without_final_slash(path).filename(); }

std::string stem_of(const std::string& path) { return without_final_slash(path).stem(); }

std::string extension_of(const std::string& path) { return lower_case(fs::path(path).extension().string()); }

bool is_within(std::string_view path, std::string_view folder) {
    if (!path.starts_with(folder)) return false;
    return path.size() == folder.size() || folder == "/" || path[folder.size()] == '/';
}

bool exists(const std::string& path) {
    const fs::file_type type = type_of(path);
    return type != fs::file_type::not_found && type != fs::file_type::none;
}

bool is_folder(const std::string& path) { return type_of(path) == fs::file_type::directory; }

bool is_plain_file(const std::string& path) { return type_of(path) == fs::file_type::regular; }

bool is_link(const std::string& path) {
    std::error_code ignored;
    return fs::is_symlink(path, ignored);
}

Strings expand(const std::string& folder, const std::string& pattern) {
    std::string escaped;
    for (const char c : folder) {
        if (c == '*' || c == '?' || c == '[' || c == '\\') escaped += '\\';
        escaped += c;
    }
    glob_t found{};
    glob((fs::path(escaped) / pattern).c_str(), 0, nullptr, &found);
    Strings paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    return paths;
}

std::string environment_value(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace judge::os
