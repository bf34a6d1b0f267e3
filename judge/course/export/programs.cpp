#include "judge/course/export/programs.hpp"

#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/scripted.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::exporting {

toolchain::Sources add_program(Bundle& bundle, const std::string& folder, const Problem& problem,
                               const AuthorProgram& program) {
    const Languages& languages = formats::load_languages();
    toolchain::Sources sources =
        toolchain::is_scripted(program.path)
            ? toolchain::Sources{.files = toolchain::read_files(program.path)}
            : toolchain::read_author_program(program.path, languages,
                                             find_language(languages, program.language), program.resources);
    for (const toolchain::SourceFile& file : sources.files)
        bundle.add_text(folder + file.name, problem.with_constants(file.bytes), sources.language == nullptr);
    if (!os::is_folder(program.path)) return sources;
    // A program may read the other files of its folder.
    for (const std::string& name :
         os::user_files_below(program.path, toolchain::max_source_files, toolchain::is_clutter)) {
        if (bundle.has(folder + name) || toolchain::language_by_name(languages, name) != nullptr ||
            os::extension_of(name).empty())
            continue;
        const std::string bytes = os::read_user_file(os::resolve(program.path, name), 256_MiB);
        bundle.add_text(folder + name, problem.with_constants(bytes));
    }
    return sources;
}

void add_package(Bundle& bundle, const std::string& folder, const Problem& problem, bool has_submissions) {
    const std::string root = os::real_path(problem.whole_folder);
    Strings names = os::user_files_below(root, 200'000);
    names.emplace_back(".timelimit");
    for (const std::string& name : names) {
        const std::string path = os::real_path(root + "/" + name);
        if (os::is_plain_file(path) && os::is_within(path, root) &&
            (has_submissions || !name.starts_with("submissions/")))
            bundle.add_host_file(folder + name, path, name.ends_with("/build") || name.ends_with("/run"));
    }
}

}  // namespace judge::exporting
