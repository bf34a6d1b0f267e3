#include <algorithm>

#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/file_names.hpp"
#include "judge/course/classroom/selection.hpp"
#include "judge/engine/task_types/registry.hpp"

namespace judge::classroom {
namespace {

/// Gives files back the names that they include and import each other by.
void undo_renaming(std::vector<toolchain::SourceFile>& files, const Languages& languages) {
    std::set<std::string> taken;
    for (const toolchain::SourceFile& file : files) taken.insert(file.name);
    for (toolchain::SourceFile& file : files) {
        std::string name = without_copy_number(file.name);
        if (os::extension_of(name) == ".txt" && toolchain::language_by_name(languages, name) != nullptr)
            name.resize(name.size() - 4);
        const auto mentions_it = [&, stem = os::stem_of(file.name)](const toolchain::SourceFile& other) {
            return contains(other.bytes, stem);
        };
        if (name != file.name && std::ranges::none_of(files, mentions_it) && taken.insert(name).second)
            file.name = name;
    }
}

}  // namespace

toolchain::Sources read_sources(const SelectedFiles& selected, const Download& download,
                                const Problem& problem, const std::string& language) {
    const evaluate::TaskType& type = task_types::type_of(problem);
    std::vector<toolchain::SourceFile> files;
    if (type.capabilities().takes_outputs) {
        for (const SubmittedFile* own : selected.files)
            files.push_back({output_name(problem, own->inner), download.read(*own->file)});
        return type.accept(problem, std::move(files), "", selected.files[0]->file->path);
    }
    std::vector<const SubmittedFile*> all = selected.files;
    all.insert(all.end(), selected.others.begin(), selected.others.end());
    // Paths start from the deepest folder that holds them all.
    std::string top = all[0]->inner;
    for (const SubmittedFile* own : all) top.erase(std::ranges::mismatch(top, own->inner).in1, top.end());
    top.erase(top.rfind('/') + 1);
    if (type.capabilities().takes_projects) top.clear();
    for (const SubmittedFile* own : all)
        files.push_back({own->inner.substr(top.size()), download.read(*own->file)});
    if (files.size() > 1 || type.capabilities().tests_are_code ||
        toolchain::language_by_name(*problem.languages, files[0].name) == nullptr)
        undo_renaming(files, *problem.languages);
    const std::string start = files[0].name;
    toolchain::Sources sources = type.accept(problem, std::move(files), language, all[0]->file->path);
    sources.start = start;
    if (sources.is_ready_executable())
        return {.defect = tr("{1} is {2}, not source code", os::name_of(all[0]->inner),
                             tr("a compiled program or a script"))};
    if (sources.language != nullptr && !problem.allows(*sources.language))
        sources.defect = tr("{1} is not allowed here; use {2}", sources.language->title,
                            join(problem.allowed_languages, ", "));
    return sources;
}

}  // namespace judge::classroom
