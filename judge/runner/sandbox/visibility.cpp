#include "judge/runner/sandbox/visibility.hpp"

#include <algorithm>

#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::sandbox {
namespace {

// Not all of /usr: courses and containers keep their own files in /usr/src, /usr/share and /usr/local.
constexpr std::string_view system_paths =
    "/bin /lib /lib32 /lib64 /usr/bin /usr/include /usr/lib /usr/lib32 /usr/lib64 /usr/libexec "
    "/usr/local/lib /usr/share/zoneinfo /etc/alternatives /etc/ld.so.cache";

bool is_within_any(const std::string& path, const Strings& folders) {
    return std::ranges::any_of(folders,
                               [&](const std::string& folder) { return os::is_within(path, folder); });
}

bool holds_any(const std::string& folder, const Strings& paths) {
    return std::ranges::any_of(paths, [&](const std::string& path) { return os::is_within(path, folder); });
}

/// Adds the largest parts of `path` that hold nothing of `avoided`.
void add_around(const std::string& path, const Strings& avoided, Strings& parts) {
    if (!holds_any(path, avoided)) {
        parts.push_back(path);
    } else if (!contains(avoided, path)) {
        for (const std::string& name : os::names_in(path))
            add_around(os::resolve(path, name), avoided, parts);
    }
}

}  // namespace

Strings outermost(Strings paths) {
    std::ranges::sort(paths);
    Strings kept;
    for (std::string& path : paths) {
        if (!is_within_any(path, kept)) kept.push_back(std::move(path));
    }
    return kept;
}

Visibility plan_visibility(const Strings& toolchain, const Strings& hidden) {
    Strings wanted = toolchain;
    for (const std::string_view path : split_words(system_paths)) wanted.emplace_back(path);
    std::erase_if(wanted, [](const std::string& path) { return !os::exists(path); });

    Visibility visibility{.shown = outermost(wanted)};
    Strings masked;
    for (const std::string& path : hidden) {
        if (os::exists(path) && is_within_any(path, visibility.shown)) add_around(path, wanted, masked);
    }
    // A link gives nothing away, and a mask on it would cover its target.
    std::erase_if(masked, os::is_link);
    visibility.masked = outermost(masked);
    return visibility;
}

Strings without_masks(const Visibility& visibility) {
    Strings parts;
    for (const std::string& path : visibility.shown) add_around(path, visibility.masked, parts);
    return parts;
}

}  // namespace judge::sandbox
