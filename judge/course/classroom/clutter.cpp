#include "judge/course/classroom/clutter.hpp"

#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/sources.hpp"

namespace judge::classroom {
namespace {

bool never_holds_work(std::string_view step) {
    static const auto names = split_words(
        "__macosx thumbs.db desktop.ini a.out .git __pycache__ node_modules site-packages dist-packages "
        "cmakefiles pyvenv.cfg activate_this.py");
    static const auto extensions = split_words(
        ".o .obj .pyc .iml .sln .vcxproj .filters .user .pdb .ilk .suo .swp .bak .dev .layout .cbp .depend");
    return step.starts_with("._") || step.ends_with('~') || contains(names, lower_case(step)) ||
           contains(extensions, os::extension_of(std::string(step)));
}

}  // namespace

bool is_clutter(std::string_view step) {
    return step.starts_with('.') || toolchain::is_clutter(step) || never_holds_work(step);
}

Clutter find_clutter(std::string_view path, const std::set<std::string, std::less<>>& environments) {
    static const auto of_environments = split_words("bin scripts lib lib64 include share");
    Clutter clutter;
    for (const std::string_view step : split(path, '/')) {
        const std::size_t start = step.data() - path.data();
        const std::string folder = environments.contains(path.substr(0, start)) ? lower_case(step) : "";
        const bool is_installed = contains(of_environments, folder);
        if (clutter.length == 0 && (is_installed || is_clutter(step))) clutter = {start + step.size(), true};
        if (never_holds_work(step) || (is_installed && folder != "scripts" && folder != "include"))
            return {clutter.length, false};
    }
    return clutter;
}

}  // namespace judge::classroom
