#include "judge/engine/prepare/libraries.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"

namespace judge::prepare {
namespace {

/// Empty if the language has all of its libraries.
std::string obstacle_to_libraries(toolchain::Toolchain& toolchain, const Language& language) {
    if (language.has_java_layout) {
        for (const Library& jar : language.libraries) {
            if (os::open_user_file(jar.path).read(Bytes{2}) != "PK") return "it is no jar";
        }
        return "";
    }
    try {
        toolchain.tool_for(language);
    } catch (const toolchain::MissingTool&) {
        return "no " + language.title + " on the PATH can import it";
    }
    if (language.is_interpreted || language.hello.empty()) return "";
    const toolchain::Build build =
        toolchain.build({&language, {{"hello" + language.extensions.front(), language.hello}}});
    return build.program ? "" : excerpt(build.raw_messages, 2);
}

}  // namespace

void require_libraries(toolchain::Toolchain& toolchain, const Problem& problem) {
    for (const Language& language : *problem.languages) {
        const bool is_wanted =
            problem.allows(language) && (language.is_common || !problem.allowed_languages.empty());
        if (language.libraries.empty() || !is_wanted || obstacle_to_libraries(toolchain, language).empty())
            continue;
        Language fewer = language;
        fewer.libraries.clear();
        // Where the language itself does not work, its submissions are told so.
        if (!obstacle_to_libraries(toolchain, fewer).empty()) continue;
        for (const Library& library : language.libraries) {
            fewer.libraries.push_back(library);
            if (const std::string obstacle = obstacle_to_libraries(toolchain, fewer); !obstacle.empty())
                throw UserError(library.location,
                                "the library " + in_quotes(library.name) + " is missing for " +
                                    language.title + ": " + obstacle,
                                library.package.empty()
                                    ? "check its name"
                                    : "check its name, or install it; its package may be " + library.package);
        }
    }
}

}  // namespace judge::prepare
