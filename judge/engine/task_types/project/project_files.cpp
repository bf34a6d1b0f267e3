#include "judge/engine/task_types/project/project_files.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/common/os/unpack.hpp"

namespace judge::task_types {
namespace {

using toolchain::SourceFile;
using ProjectFiles = std::vector<SourceFile>;

constexpr Bytes max_project_size = 64_MiB;

/// make would take it for up to date, and it was not built from this source, here.
bool is_build_product(const SourceFile& file, const ProjectSettings& settings) {
    static const auto extensions = split_words(".o .obj .a .so .d .gch .exe .class .pyc .dylib");
    const std::string& program = settings.recipe.program;
    const bool is_script = contains(split_words(".py .js .sh"), os::extension_of(program)) ||
                           contains(settings.required, program);
    return contains(extensions, os::extension_of(file.name)) || toolchain::is_linux_executable(file.bytes) ||
           (os::name_of(file.name) == os::name_of(program) && !is_script);
}

void drop_build_products(ProjectFiles& files, const ProjectSettings& settings) {
    Strings generated;
    for (const SourceFile& file : files) {
        if (file.name.ends_with("/CMakeCache.txt") &&
            !contains(files, os::parent_of(file.name) + "/CMakeLists.txt", &SourceFile::name))
            generated.push_back(os::parent_of(file.name));
    }
    std::erase_if(files, [&](const SourceFile& file) {
        const auto holds_it = [&](const std::string& folder) { return os::is_within(file.name, folder); };
        return is_build_product(file, settings) || os::name_of(file.name) == "CMakeCache.txt" ||
               std::ranges::any_of(generated, holds_it);
    });
}

bool fits(const std::string& pattern, const std::string& name) {
    return fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
}

/// People zip a folder as often as its contents, and put a report beside it.
void enter_top_folder(ProjectFiles& files, const Problem& problem, const ProjectSettings& settings) {
    const auto matters = [&](const SourceFile& file) {
        return is_makefile(os::name_of(file.name)) || os::name_of(file.name) == "CMakeLists.txt" ||
               toolchain::language_by_name(*problem.languages, file.name) != nullptr ||
               os::extension_of(file.name).starts_with(".h");
    };
    while (true) {
        const auto first = std::ranges::find_if(files, matters);
        if (first == files.end()) return;
        const std::string top = first->name.substr(0, first->name.find('/') + 1);
        const auto is_outside = [&](const SourceFile& file) { return !file.name.starts_with(top); };
        const auto names_it = [&](const std::string& required) { return required.starts_with(top); };
        // A teacher's Makefile may well expect one of the usual folders.
        if (top.empty() || std::ranges::any_of(settings.required, names_it) ||
            (contains(split_words("src/ source/ include/ lib/"), top) &&
             !contains(files, top + "Makefile", &SourceFile::name)) ||
            std::ranges::any_of(files,
                                [&](const SourceFile& file) { return is_outside(file) && matters(file); }))
            return;
        for (SourceFile& file : files)
            file.name = is_outside(file) ? "../" + file.name : file.name.substr(top.size());
        for (SourceFile& file : files) {
            if (file.name.starts_with("../") && !contains(files, file.name.substr(3), &SourceFile::name))
                file.name.erase(0, 3);
        }
        std::erase_if(files, [](const SourceFile& file) { return file.name.starts_with("../"); });
    }
}

/// Notepad adds `.txt`, Windows ignores case, and an LMS numbers a name that it has seen before.
void restore_names(ProjectFiles& files, const ProjectSettings& settings) {
    Strings wanted = settings.required;
    std::erase_if(wanted, [](const std::string& name) { return name.find_first_of("*?[") != name.npos; });
    if (files.size() == 1 && wanted.size() == 1 &&
        os::extension_of(files[0].name) == os::extension_of(wanted[0]))
        files[0].name = wanted[0];
    if (std::ranges::none_of(files, is_makefile, &SourceFile::name)) wanted.emplace_back("Makefile");
    for (const std::string& name : wanted) {
        const auto is_it = [&](const SourceFile& file) {
            return fits(name, file.name) || fits(name + ".txt", file.name) ||
                   fits(name + "-[0-9]", file.name) || fits(name + " ([0-9])", file.name);
        };
        if (!contains(files, name, &SourceFile::name) && std::ranges::count_if(files, is_it) == 1)
            std::ranges::find_if(files, is_it)->name = name;
    }
}

UserMessage lacking_files(const ProjectFiles& files, const Strings& required) {
    Strings names;
    for (const SourceFile& file : files) names.push_back(file.name);
    UserMessage lines;
    for (const std::string& pattern : required) {
        if (std::ranges::any_of(names, [&](const std::string& name) { return fits(pattern, name); }))
            continue;
        Strings others = names;
        std::erase_if(others, [&](const std::string& name) { return contains(required, name); });
        const auto moved = std::ranges::find(others, os::name_of(pattern), os::name_of);
        const auto near = moved != others.end() ? *moved : nearest(pattern, others);
        lines.add_line(
            near ? tr("the file {1} has to be handed in; there is {2}", in_quotes(pattern), in_quotes(*near))
                 : tr("the file {1} has to be handed in", in_quotes(pattern)));
    }
    return lines;
}

/// The allowed one that takes in most of the files: a project may hold a script of another language.
const Language* language_of_project(const ProjectFiles& files, const Problem& problem) {
    const Language* best = nullptr;
    std::size_t most = 0;
    for (const Language& language : *problem.languages) {
        std::size_t own = 0;
        std::size_t others = 0;
        for (const SourceFile& file : problem.allows(language) ? files : ProjectFiles()) {
            const std::string extension = os::extension_of(file.name);
            own += contains(language.extensions, extension) ? 1 : 0;
            others += contains(language.also_compiles, extension) ||
                              (!language.is_interpreted && contains(language.companions, extension))
                          ? 1
                          : 0;
        }
        const std::size_t weight = own > 0 ? (own + others) * toolchain::max_source_files : others;
        const bool has_other_source = own == 0 && best != nullptr && most >= toolchain::max_source_files;
        if (weight > most && !has_other_source) std::tie(best, most) = std::pair(&language, weight);
    }
    return best;
}

}  // namespace

bool is_makefile(const std::string& name) {
    return name == "Makefile" || name == "makefile" || name == "GNUmakefile";
}

toolchain::Sources read_project_files(const std::string& path) {
    if (os::is_archive_name(path) && os::is_plain_file(path))
        return read_project_files(os::unpack(path, max_project_size)->path());
    if (!os::is_folder(path))
        return {.files = {{os::name_of(path), os::read_user_file(path, max_project_size)}}};
    toolchain::Sources all;
    const std::string inside = os::real_path(path);
    Bytes total;
    for (const std::string& name :
         os::user_files_below(path, toolchain::max_source_files, toolchain::is_clutter)) {
        const std::string file = os::resolve(path, name);
        // Through a link, a student could hand in the reference.
        if (!os::is_within(os::real_path(file), inside))
            return {.defect = tr("{1} is a link to a file outside the submission", printable_line(name))};
        total.count +=
            all.files.emplace_back(SourceFile{name, os::read_user_file(file, max_project_size)}).bytes.size();
        if (total > max_project_size)
            throw UserError({path}, "this folder holds more than " + to_string(max_project_size),
                            "check that it is the right one");
    }
    return all;
}

toolchain::Sources as_project(ProjectFiles files, const Problem& problem, const ProjectSettings& settings,
                              const std::string& language, const std::string& origin) {
    for (SourceFile& file : files) file.name = toolchain::normal_name(file.name);
    if (files.size() > 1) drop_build_products(files, settings);
    enter_top_folder(files, problem, settings);
    restore_names(files, settings);
    if (UserMessage lacking = lacking_files(files, settings.required); !lacking.empty())
        return {.defect = std::move(lacking)};
    const Language* own = language.empty() ? language_of_project(files, problem)
                                           : &require_language(*problem.languages, language, {});
    toolchain::Sources sources = toolchain::identify(files, *problem.languages, own, origin);
    if (sources.is_ready_executable())
        return {.defect = tr("this problem builds the submission, so it needs source code")};
    if (settings.recipe.command.empty() || sources.language == nullptr) return sources;
    for (SourceFile& file : files) {
        if (contains(sources.files, file.name, &SourceFile::name)) continue;
        // make would take the carriage return of a Windows line end for part of a name.
        if (auto text = decode_text(file.bytes)) sources.files.push_back({file.name, std::move(*text)});
    }
    sources.is_project = true;
    return sources;
}

}  // namespace judge::task_types
