#include "judge/engine/task_types/project/compiler_calls.hpp"

#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/harness/library.hpp"

namespace judge::task_types {
namespace {

bool compiles(const Strings& call, const toolchain::SourceFile& file) {
    return contains(call, os::name_of(file.name), os::name_of);
}

std::string macro_of(const std::string& flag) {
    return flag.starts_with("-D") ? flag.substr(2, flag.find_first_of("=(") - 2) : "";
}

/// The tools read all sources with one set of flags. A macro that some call went without would hide from them
/// the code that this call compiled.
bool is_always_defined(const std::string& macro, const std::vector<Strings>& calls,
                       const toolchain::Sources& project) {
    const auto reads_it = [&](const Strings& call) {
        return std::ranges::any_of(project.files, [&](const toolchain::SourceFile& file) {
            return (compiles(call, file) || os::extension_of(file.name).starts_with(".h")) &&
                   contains(file.bytes, macro);
        });
    };
    return std::ranges::all_of(
        calls, [&](const Strings& call) { return contains(call, macro, macro_of) || !reads_it(call); });
}

}  // namespace

void describe_build(const std::vector<Strings>& calls, const toolchain::Sources& project,
                    evaluate::SourceContext& context) {
    // A compiler that is called by its whole path leaves no note.
    static const Regex whole_path(R"(/(?:[\w-]+-)?(?:g?cc|[gc]\+\+|clang)\b|\b(?:gcc|g\+\+)-\d|\bPATH\b)");
    bool is_unsure = std::ranges::any_of(project.files, [&](const toolchain::SourceFile& file) {
        return !harness::is_source_file(file, *project.language) && whole_path.find(file.bytes);
    });
    Strings names;
    for (const toolchain::SourceFile& file : project.files) names.push_back(os::name_of(file.name));
    std::vector<Strings> own_calls;
    Strings& compiled = context.compiled.emplace();
    for (const Strings& call : calls) {
        bool is_own = false;
        for (const std::string& argument : call) {
            is_unsure |= argument == "-" || argument.starts_with("-x");
            if (argument.starts_with('-') || !harness::is_source_file({argument}, *project.language))
                continue;
            const bool is_known = contains(names, os::name_of(argument));
            (is_known ? compiled : context.generated).push_back(os::name_of(argument));
            is_own |= is_known;
        }
        const auto only_reads = [](const std::string& flag) {
            return contains(split_words("-E -M -MM -fsyntax-only"), flag);
        };
        if (is_own && std::ranges::none_of(call, only_reads)) own_calls.push_back(call);
    }
    if (is_unsure || own_calls.empty() || !context.generated.empty()) compiled = names;
    context.flags.clear();
    for (const Strings& call : own_calls.empty() ? calls : own_calls) {
        for (const std::string& flag : call) {
            if (!contains(context.flags, flag) &&
                (macro_of(flag).empty() || is_always_defined(macro_of(flag), own_calls, project)))
                context.flags.push_back(flag);
        }
    }
}

}  // namespace judge::task_types
