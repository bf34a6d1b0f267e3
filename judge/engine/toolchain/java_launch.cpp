#include "judge/engine/toolchain/java_launch.hpp"

#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/engine/toolchain/java_outline.hpp"

namespace judge::toolchain {

JavaLaunch plan_java_launch(const Layout& layout, const Language& java, const std::string& version) {
    static const Regex number(R"(javac (?:1\.)?(\d{1,3})\b)");
    const auto match = number.find(version);
    const std::string release = match ? std::string(match->at(1)) : "";
    if (release.empty() || std::stoi(release) >= 25 || layout.main_class.empty()) return {};
    bool is_classic = false;
    bool has_unnamed_class = false;
    for (const SourceFile& file : layout.files) {
        const JavaOutline outline = outline_java(file.bytes, java, "main");
        is_classic |= contains(outline.owners, layout.main_class) && !outline.has_new_main;
        has_unnamed_class |= outline.has_unnamed_class;
    }
    if (is_classic && !has_unnamed_class) return {};
    if (std::stoi(release) < 21)
        return {.defect = tr("this form of main needs Java 21 or later, and this is Java {1}; write 'public "
                             "static void main(String[] args)' inside a class",
                             release)};
    const auto sets_release = [](const std::string& flag) {
        return flag.starts_with("--release") || flag.starts_with("--source") || flag == "-source";
    };
    JavaLaunch launch{{{"--enable-preview"}, {"--enable-preview"}}};
    if (std::ranges::none_of(java.flags, sets_release)) launch.extra.compile.push_back("--source=" + release);
    return launch;
}

}  // namespace judge::toolchain
