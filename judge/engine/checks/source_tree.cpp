#include "judge/engine/checks/source_tree.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/checks/registry.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/toolchain/imports.hpp"
#include "judge/engine/toolchain/libraries.hpp"
#include "judge/engine/toolchain/shims.hpp"

namespace judge::checks {
namespace {

using toolchain::SourceFile;

constexpr sandbox::Limits linter_limits{
    .cpu = 120s, .wall = 180s, .memory = 2_GiB, .output = 32_MiB, .scratch = 256_MiB, .processes = 32};
constexpr std::string_view tree_folder = "../source/";

/// Letters become `x`, so that every line keeps its length.
std::string without_suppressions(const std::string& source, const std::string& pattern) {
    std::string masked = source;
    for (const std::string_view found :
         pattern.empty() ? std::vector<std::string_view>() : Regex(pattern).captures(source)) {
        const auto start = masked.begin() + (found.data() - source.data());
        std::replace_if(start, start + static_cast<std::ptrdiff_t>(found.size()), is_letter, 'x');
    }
    return masked;
}

/// With `#line`, a source could have its findings put down to another file.
std::string without_line_directives(std::string source) {
    static const Regex directive(R"(^\h*((?:#|%:)(?:\h|/\*.*?\*/|\\\n)*(?:line\b|\d).*))");
    for (const std::string_view found : directive.captures(source)) {
        const auto start = source.begin() + (found.data() - source.data());
        std::replace_if(
            start, start + std::ssize(found), [](char c) { return c != '\n'; }, ' ');
    }
    return source;
}

/// It is named like one, uses a framework, and no other source names it.
bool is_own_unit_test(const SourceFile& file, const toolchain::Sources& sources) {
    const auto looks_it = [](const SourceFile& one) {
        return contains(lower_case(one.name), "test") && harness::uses_framework(one);
    };
    if (!looks_it(file)) return false;
    const Regex name(R"(\b\Q)" + replace_all(os::stem_of(file.name), "\\", "") + R"(\E\b)");
    return std::ranges::none_of(sources.files, [&](const SourceFile& other) {
        return harness::is_source_file(other, *sources.language) && !looks_it(other) &&
               name.find(other.bytes);
    });
}

}  // namespace

SourceTree::SourceTree(const toolchain::Sources& sources, const evaluate::SourceContext& context)
    : language_(*sources.language), unchecked_(context.generated) {
    for (const SourceFile& file : sources.files) {
        const bool is_source = harness::is_source_file(file, language_);
        const bool is_code = is_source || (toolchain::has_c_headers(language_) &&
                                           contains(language_.companions, os::extension_of(file.name)));
        if (sources.files.size() > 1 && (!is_code || contains(context.files, file.name, &SourceFile::name)))
            continue;
        if (sources.files.size() > 1 && is_own_unit_test(file, sources)) {
            unchecked_.push_back(file.name);
        } else {
            own_.push_back(file);
        }
    }
    if (own_.empty()) throw HostError("the submission has no source of its own");
    language_.has_java_layout ? lay_out_java(context) : lay_out_others(context);
}

void SourceTree::lay_out_java(const evaluate::SourceContext& context) {
    std::erase_if(own_, [](const SourceFile& file) { return os::stem_of(file.name) == "module-info"; });
    files_ = harness::as_java_files(own_, language_, "", std::nullopt);
    for (const SourceFile& file : files_) sources_.push_back(file.name);
    harness::SourceFiles given = context.files;
    std::erase_if(given, [&](const SourceFile& file) { return !harness::is_source_file(file, language_); });
    for (SourceFile& file : harness::as_java_files(given, language_, ".given/", std::nullopt))
        other_sources_.push_back(files_.emplace_back(std::move(file)).name);
    flags_ = toolchain::flags_with_libraries(language_);
    std::erase_if(flags_, [](const std::string& flag) {
        return flag == "-Werror" || flag == "-nowarn" || flag.starts_with("-Xlint");
    });
}

void SourceTree::lay_out_others(const evaluate::SourceContext& context) {
    const bool is_c = toolchain::has_c_headers(language_);
    files_ = own_;
    const auto has_own_extension = [&](const SourceFile& file) {
        return harness::is_source_file(file, language_) ||
               contains(language_.companions, os::extension_of(file.name));
    };
    if (files_.size() == 1 && !has_own_extension(files_[0]))
        files_[0].name = "solution" + language_.extensions.front();
    if (files_.size() == 1 && contains(context.files, files_[0].name, &SourceFile::name))
        files_[0].name = "own-" + os::name_of(files_[0].name);
    if (is_c) {
        for (SourceFile& file : files_) file.bytes = without_line_directives(std::move(file.bytes));
    }
    const std::vector<SourceFile> own = files_;
    if (is_c) files_.insert(files_.end(), context.files.begin(), context.files.end());
    sources_ = harness::files_to_compile(own, is_c ? own : std::vector<SourceFile>(), language_);
    if (!is_c) return;
    const auto is_compiled = [&](const std::string& name) {
        return !context.compiled || contains(*context.compiled, os::name_of(name));
    };
    std::ranges::copy_if(sources_, std::back_inserter(unchecked_), std::not_fn(is_compiled));
    std::erase_if(sources_, std::not_fn(is_compiled));

    Strings names;
    for (const SourceFile& file : own) names.push_back(file.name);
    const toolchain::FileIndex index(names, language_);
    std::set<std::string> reached(sources_.begin(), sources_.end());
    for (const SourceFile& file : own)
        std::ranges::move(index.used_by(file), std::inserter(reached, reached.end()));
    // A template is compiled only where it is used, which may be in the problem's own source.
    for (const SourceFile& file : context.files) {
        const Strings used = index.used_by(file);
        const auto has_template = [&](const SourceFile& header) {
            return contains(used, header.name) && contains(header.bytes, "template");
        };
        if (contains(context.callers, file.name) && harness::is_source_file(file, language_) &&
            is_compiled(file.name) && std::ranges::any_of(own, has_template))
            sources_.push_back(file.name);
    }
    // A header that only the tests include is read as they would read it.
    for (const SourceFile& file : own) {
        if (reached.contains(file.name) || !os::extension_of(file.name).starts_with(".h")) continue;
        const std::string unit = ".unit-" + std::to_string(sources_.size()) + language_.extensions.front();
        files_.push_back({sources_.emplace_back(unit), "#include \"" + file.name + "\"\n"});
    }
    std::ranges::move(toolchain::shims_for({files_}, language_).files, std::back_inserter(files_));
    add_c_flags(context);
}

/// Only those that change what the source means. None can switch a warning off.
void SourceTree::add_c_flags(const evaluate::SourceContext& context) {
    static const Regex kept(
        R"(\A(?:-std=|-ansi\z|-[DU](?!JUDGE_|UNITY_|_Pragma|__attribute)\w|-f(?:permissive|openmp)\z|-I/usr/))");
    flags_ = {"-x", harness::syntax_of(language_) == harness::Syntax::c ? "c" : "c++", "-idirafter",
              std::string(tree_folder) + ".headers"};
    for (std::size_t at = 0; at < context.flags.size(); ++at) {
        const std::string& flag = context.flags[at];
        const bool fits = !flag.starts_with("-std=") || contains(flag, "++") == (flags_[1] == "c++");
        if (kept.find(flag) && fits && !contains(flags_, flag)) flags_.push_back(flag);
        // What a retry has added.
        if (flag == "-include" && !context.compiled && at + 1 < context.flags.size())
            flags_.insert(flags_.end(), {flag, context.flags[++at]});
    }
    if (!context.prelude.empty())
        flags_.insert(flags_.end(), {"-include", std::string(tree_folder) + context.prelude});
}

Strings SourceTree::command_for(const CheckTool& definition, const toolchain::Tool& tool) const {
    Strings own;
    for (std::size_t index = 0; index < own_.size(); ++index) own.push_back(files_[index].name);
    const std::map<std::string, const Strings*> file_lists{
        {"{sources}", &sources_}, {"{other_sources}", &other_sources_}, {"{own_files}", &own}};
    Strings command;
    for (const std::string& word : definition.run) {
        if (const auto list = file_lists.find(word); list != file_lists.end()) {
            for (const std::string& name : *list->second) command.push_back(std::string(tree_folder) + name);
        } else if (word == "{flags}" || word == "{source_flags}") {
            std::ranges::copy(word == "{flags}" ? definition.flags : flags_, std::back_inserter(command));
        } else {
            command.push_back(replace_all(
                replace_all(replace_all(word, "{config}", "../support/config"), "{tool}", tool.path), "{bin}",
                os::parent_of(tool.path)));
        }
    }
    return command;
}

std::string SourceTree::run(toolchain::Toolchain& toolchain, const std::string& check,
                            const CheckTool& definition) const {
    exec::Executor& executor = toolchain.executor();
    const toolchain::Tool& tool = find_check_tool(toolchain, check, definition, language_);
    if (sources_.empty()) throw HostError("the build compiled none of the submission's sources");
    std::vector<exec::NamedBlob> files;
    for (const SourceFile& file : files_)
        files.push_back(
            {file.name, executor.store().take(without_suppressions(file.bytes, definition.suppressions))});
    std::vector<exec::NamedBlob> support = toolchain::support_files(definition.files);
    if (toolchain::has_c_headers(language_))
        std::ranges::move(toolchain::support_files(language_.program.files), std::back_inserter(support));
    support.push_back({"config", store::Blob(definition.config)});
    Language environment{.environment = definition.tool.names.empty() ? language_.environment : Strings()};
    std::ranges::copy(definition.environment, std::back_inserter(environment.environment));
    const Strings arguments = command_for(definition, tool);
    const Digest key = key_of("check", files, support, arguments, definition, tool.identity);
    if (const auto known = executor.reuses_results() ? executor.load_blob(key) : std::nullopt)
        return known->read();

    const auto source_folder = executor.stage(files);
    const auto support_folder = executor.stage(support);
    os::Fd output;
    // Standard error joins the output, of which nothing is cut.
    Strings joined{"/bin/sh", "-c", R"(exec "$@" 2>&1)", "sh"};
    joined.insert(joined.end(), arguments.begin(), arguments.end());
    const sandbox::RunResult ran = executor.run(512_MiB, [&] {
        output = os::memory_file();
        return sandbox::Command{
            .arguments = joined,
            .environment = toolchain::environment_for(environment, tool),
            .folders = {{"source", source_folder->path()}, {"support", support_folder->path()}},
            .toolchain = tool.reads,
            .limits = linter_limits,
            .is_build_step = true,
            .output = output.duplicate()};
    });
    std::string words = output.reopen().read();
    const std::string who = os::name_of(arguments.at(0));
    if (ran.exceeded != sandbox::ExceededLimit::nothing || ran.signal != 0 || ran.start_error != 0)
        throw HostError(
            who + " did not finish: " + evaluate::decide(ran, linter_limits, {}).value_or(Outcome()).message);
    // A linter exits with an error when it has findings, and also when it could not do its work.
    const auto failure = definition.failure.empty() ? std::nullopt : Regex(definition.failure).find(words);
    if (failure ||
        (ran.exit_code != 0 && (definition.findings.empty() || !Regex(definition.findings).find(words)))) {
        const std::size_t at = failure ? words.rfind('\n', failure->front().data() - words.data()) + 1 : 0;
        throw HostError(who + " could not read the submission: " +
                        excerpt(replace_all(words.substr(at), tree_folder, ""), 4));
    }
    executor.save_blob(key, executor.store().take(words));
    return words;
}

UserMessage SourceTree::remark() const {
    return unchecked_.empty() ? UserMessage()
                              : tr("not checked: {1}", printable_line(clip(join(unchecked_, ", "), 200)));
}

std::string SourceTree::own_name_of(std::string_view path) const {
    // A tool may have made the path absolute.
    static const Regex start(R"(\A(?:\.\.|/.*?)/source/)");
    const auto match = start.find(path);
    const std::string name = match ? toolchain::path_from("", path.substr(match->front().size())) : "";
    const std::size_t index = std::ranges::find(files_, name, &SourceFile::name) - files_.begin();
    return index < own_.size() ? own_[index].name : "";
}

}  // namespace judge::checks
