#include "judge/engine/evaluate/submission.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/common/os/unpack.hpp"
#include "judge/engine/toolchain/layout.hpp"
#include "judge/problem/model/output_names.hpp"

namespace judge::evaluate {
namespace {

using toolchain::SourceFile;

constexpr Bytes max_outputs = 256_MiB;

std::vector<SourceFile> read_outputs(const std::string& path) {
    if (os::is_plain_file(path) && os::is_archive_name(path))
        return read_outputs(os::unpack(path, max_outputs)->path());
    if (!os::is_folder(path)) return {{os::name_of(path), os::read_user_file(path, max_outputs)}};
    std::vector<SourceFile> files;
    Bytes total;
    for (const std::string& name : os::user_files_below(path, 20'000)) {
        const std::string file = os::resolve(path, name);
        // Through a link, a student could hand in the answers.
        if (!os::is_within(os::real_path(file), os::real_path(path))) continue;
        total.count +=
            files.emplace_back(SourceFile{name, os::read_user_file(file, max_outputs)}).bytes.size();
        if (total > max_outputs)
            throw UserError({path}, "these files come to more than " + to_string(max_outputs),
                            "hand in only the outputs");
    }
    return files;
}

/// Stricter flags must not fail a student for the teacher's own code.
void require_included_files_fit_flags(toolchain::Toolchain& toolchain, toolchain::Sources sources,
                                      const toolchain::BuildOptions& options, const std::string& messages) {
    const Language* usual = find_language(toolchain.languages(), sources.language->name);
    const auto is_blamed_own = [&](const SourceFile& file) {
        return !contains(sources.included, file.name) && contains(messages, file.name + ":");
    };
    if (usual == nullptr || *usual == *sources.language || std::ranges::any_of(sources.files, is_blamed_own))
        return;
    sources.language = usual;
    if (toolchain.build(sources, options).program)
        throw HostError(
            "the problem's included files do not compile with the flags that were set for submissions\n" +
            excerpt(messages, 6));
}

}  // namespace

toolchain::Sources load_submission(const Problem& problem, const std::string& path,
                                   const std::string& language) {
    if (problem.is_output_only) return sort_outputs(problem, read_outputs(path), path);
    const Languages& languages = *problem.languages;
    return toolchain::read_submission(
        path, languages, language.empty() ? nullptr : &require_language(languages, language, {}));
}

toolchain::Sources sort_outputs(const Problem& problem, std::vector<SourceFile> files,
                                const std::string& origin) {
    std::erase_if(files, [&](const SourceFile& file) {
        return toolchain::language_by_name(*problem.languages, file.name) != nullptr;
    });
    const auto is_scored = [&](const TestSpec& test) { return !problem.groups[test.group].is_samples; };
    const bool is_one_for_one = files.size() == 1 && std::ranges::count_if(problem.tests, is_scored) == 1;
    std::map<std::size_t, SourceFile> by_test;
    for (SourceFile& file : files) {
        std::vector<std::size_t> tests = tests_named_by(problem, file.name);
        if (is_one_for_one)
            tests.assign(1, std::ranges::find_if(problem.tests, is_scored) - problem.tests.begin());
        if (tests.empty()) continue;
        const std::string label = problem.label_of(problem.tests[tests[0]]);
        if (tests.size() > 1) {
            throw UserError({origin},
                            in_quotes(file.name) + " could be for " + label + " or " +
                                problem.label_of(problem.tests[tests[1]]),
                            "put it in a folder named after its group");
        }
        file.bytes = decode_text(file.bytes).value_or(file.bytes);
        const SourceFile& known = by_test.emplace(tests[0], file).first->second;
        if (known.bytes != file.bytes)
            throw UserError({origin},
                            in_quotes(known.name) + " and " + in_quotes(file.name) + " are both for " + label,
                            "remove one");
    }
    toolchain::Sources sources{.holds_outputs = true};
    for (auto& [test, file] : by_test)
        sources.files.push_back({problem.label_of(problem.tests[test]), std::move(file.bytes)});
    if (sources.files.empty())
        sources.defect = tr("this problem takes the outputs themselves, in files named like {1}",
                            problem.tests.back().name + ".out");
    return sources;
}

toolchain::Build build_submission(toolchain::Toolchain& toolchain, const PreparedProblem& prepared,
                                  const toolchain::Sources& sources) {
    const auto& included = prepared.programs.included;
    const toolchain::BuildOptions options{.function = prepared.problem.function};
    if (included.empty() || !sources.defect.empty()) return toolchain.build(sources, options);
    if (sources.language == nullptr)
        return {.messages =
                    tr("this problem adds files of its own to a submission, so it needs source code")};
    const auto own = included.find(included.contains(sources.language->name) ? sources.language->name : "");
    if (own == included.end()) return toolchain.build(sources, options);
    const toolchain::Sources whole = toolchain::with_included(sources, own->second);
    toolchain::Build build = toolchain.build(whole, options);
    if (!build.program) require_included_files_fit_flags(toolchain, whole, options, build.messages.english());
    return build;
}

}  // namespace judge::evaluate
