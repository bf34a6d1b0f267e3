#include "judge/engine/toolchain/toolchain.hpp"

#include <algorithm>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/engine/toolchain/advice.hpp"
#include "judge/engine/toolchain/compiler_messages.hpp"
#include "judge/engine/toolchain/declaration.hpp"
#include "judge/engine/toolchain/imports.hpp"
#include "judge/engine/toolchain/java_launch.hpp"
#include "judge/engine/toolchain/libraries.hpp"
#include "judge/engine/toolchain/notebook.hpp"
#include "judge/engine/toolchain/placeholders.hpp"
#include "judge/engine/toolchain/resident_plan.hpp"
#include "judge/engine/toolchain/retries.hpp"
#include "judge/engine/toolchain/shims.hpp"

namespace judge::toolchain {
namespace {

/// A shell script starts a process for nearly every line.
constexpr int processes_for_scripts = 16;

/// Whether one of the submission's own files has a match.
bool has_match(const Sources& sources, const Regex& pattern) {
    return std::ranges::any_of(sources.files, [&](const SourceFile& file) {
        return !contains(sources.included, file.name) && pattern.find(file.bytes);
    });
}

bool has_hangul_text(const Sources& sources) {
    static const Regex hangul(R"(^[^"\n]*+".*\p{Hangul})");
    return has_match(sources, hangul);
}

/// Whether the compiler's words show that the function returns nothing, and the source prints.
bool prints_its_result(const Sources& sources, const Signature& function, const std::string& messages) {
    static const Regex printing(R"(\b(?:printf|printf_s|puts|putchar|cout)\b)");
    const Regex returning_nothing(
        R"(^(?:\.\./support/driver|<command-line>).* error: .*\bvoid\b|In function \S.*\b)" + function.name +
        R"(\b.*\n(?:(?!.*In function ).*\n){0,40}?.*warning: no return statement)");
    return has_c_headers(*sources.language) && returning_nothing.find(messages) &&
           has_match(sources, printing);
}

/// The judge's advice, and then the compiler's words.
UserMessage explain(const Attempt& attempt, const Sources& sources, const CompilerMessages& messages,
                    const std::optional<Signature>& function) {
    const Compiled& compiled = attempt.compiled;
    const std::string words = compiled.succeeded ? messages.warnings() : messages.for_failure();
    UserMessage lines = advice_on_build(sources, words);
    if (function && prints_its_result(sources, *function, compiled.messages))
        lines.add_line(printed_not_returned());
    if (function && !compiled.succeeded && messages.blames_driver())
        lines.add_line(tr("the function should be: {1}", declaration_of(*function, *sources.language)));
    if (attempt.extra.uses_cp949 && compiled.succeeded)
        lines.add_line(
            tr("its arrays are too small for Hangul in UTF-8, at 3 bytes a syllable, "
               "so it was built for CP949"));
    if (!compiled.exceeded_limit.empty()) lines.add_line(past_compile_limit(compiled.exceeded_limit));
    lines.add_line(words);
    return lines;
}

}  // namespace

std::vector<exec::NamedBlob> support_files(const Strings& names, bool has_kit) {
    std::vector<exec::NamedBlob> files;
    for (const std::string& name : names)
        files.push_back({name, store::Blob(std::string(bundled_text("engine/toolchain/languages/" + name)))});
    for (const BundledFile& file : bundled_files()) {
        if (has_kit && file.name.starts_with("kit/"))
            files.push_back({"judge/" + std::string(file.name), store::Blob(std::string(file.text))});
    }
    return files;
}

const Tool& Toolchain::tool_for(const Language& language) {
    const ToolSearch search = tool_with_libraries(language);
    return tools_.get(key_of(search), [&] {
        Language with_libraries = language;
        with_libraries.tool = search;
        return find_tool(executor_, with_libraries);
    });
}

void Toolchain::require_working_compiler(const Language& language) {
    if (language.hello.empty()) return;
    working_.get(language.name, [&] {
        // Without the teacher's flags, which may well refuse the hello-world program.
        Language plain = language;
        plain.flags.clear();
        plain.libraries.clear();
        const Layout layout =
            lay_out({&plain, {{"hello" + language.extensions.front(), language.hello}}}, std::nullopt);
        const Tool& tool = tool_for(language);
        const Strings command =
            Placeholders{plain, tool, layout, std::nullopt}.fill(language.program.compile, "../source/");
        const std::vector<exec::NamedBlob> sources{{layout.files[0].name, store::Blob(language.hello)}};
        const auto support = support_files(language.program.files);
        const Compiled compiled =
            compile(executor_, {language, tool, command, sources, support}, std::nullopt);
        if (!compiled.succeeded)
            throw HostError("the " + language.title + " compiler cannot build even a trivial program here: " +
                            excerpt(compiled.messages, 3));
        return true;
    });
}

Build Toolchain::adopt_executable(const SourceFile& file) {
    const store::Blob blob = executor_.store().take(file.bytes);
    const Language language{.name = "executable",
                            .title = "a ready executable",
                            .out_of_memory = "instance of 'std::bad_alloc'",
                            .processes = is_linux_executable(file.bytes) ? 1 : processes_for_scripts};
    return {std::make_shared<Program>(executor_, Program::Parts{.language = language,
                                                                .key = blob.digest(),
                                                                .files = {{"main", blob}},
                                                                .arguments = {"../program/main"}})};
}

Build Toolchain::build(const Sources& sources, const BuildOptions& options) {
    if (!sources.defect.empty()) return {.messages = sources.defect};
    if (sources.is_ready_executable()) return adopt_executable(sources.files[0]);
    const Language& language = *sources.language;
    if (has_raw_cells(sources)) {
        const CleanedCells cleaned = clean_cells(*this, sources);
        Build built = build(cleaned.sources, options);
        built.warnings.add_line(cleaned.warnings);
        return built;
    }
    CommandTemplates commands = options.function ? language.function : language.program;
    if (commands.run.empty())
        return {.messages = tr("a function problem cannot be solved in {1} here", language.title)};
    const Tool& tool = tool_for(language);
    const Layout layout = options.layout ? *options.layout : lay_out(sources, options.function);
    const auto entry = std::ranges::find(layout.files, layout.entry, &SourceFile::name);
    if (!options.function && entry != layout.files.end() && holds_cells(entry->bytes) &&
        !language.notebook.run.empty()) {
        commands.run = language.notebook.run;
        commands.files.insert(commands.files.end(), language.notebook.files.begin(),
                              language.notebook.files.end());
    }
    const auto has_unfit_name = [](const SourceFile& file) { return file.name.size() > 240; };
    if (std::ranges::any_of(layout.files, has_unfit_name))
        return {.messages = tr("a file or class has a name of more than 240 bytes")};
    const Shims shims = shims_for(layout, language);
    const JavaLaunch launch = language.has_java_layout && !options.function && !options.layout
                                  ? plan_java_launch(layout, language, tool.version)
                                  : JavaLaunch();
    for (const UserMessage& defect : {layout.defect, shims.defect, launch.defect}) {
        if (!defect.empty()) return {.messages = defect, .compiler = tool.version};
    }

    Program::Parts parts{.language = language,
                         .tool = tool,
                         .support = support_files(commands.files, options.has_kit),
                         .has_driver = options.function || options.has_driver,
                         .identifiers = options.identifiers};
    for (const auto* files : {&layout.files, &shims.files}) {
        for (const SourceFile& file : *files)
            parts.files.push_back({file.name, executor_.store().take(file.bytes)});
    }
    const auto command_with = [&](const Strings& flags) {
        return Placeholders{language, tool, layout, options.function, flags}.fill(commands.compile,
                                                                                  "../source/");
    };
    const Digest inputs =
        key_of("compile", layout.files, tool.identity, commands.files, options.has_kit, language.environment);
    const auto compile_with = [&](const Strings& flags) {
        CompileJob job{language,    tool,          command_with(flags),
                       parts.files, parts.support, [&] { require_working_compiler(language); }};
        if (job.arguments.empty()) return Compiled{.succeeded = true};
        // A driver comes before the source, so the source's first lines are not the compiler's.
        if (flags.empty() && (!options.function || language.warm_start.lines.empty())) {
            Language warmed = language;
            warmed.flags.insert(warmed.flags.end(), language.warm_start.flags.begin(),
                                language.warm_start.flags.end());
            job.warm_arguments =
                Placeholders{warmed, tool, layout, options.function}.fill(commands.compile, "../source/");
            if (job.warm_arguments != job.arguments)
                job.warm_start = [&] { return warm_starts_.folder_for(language, tool, layout); };
        }
        return compile(executor_, job, key_of(inputs, job.arguments));
    };
    const bool takes_retries = contains(commands.compile, "{retry}");
    // An author's program also reads files that nothing converts.
    Attempt attempt = takes_retries
                          ? compile_with_retries(language, launch.extra,
                                                 !options.has_kit && has_hangul_text(sources), compile_with)
                          : Attempt{.compiled = compile_with({})};

    Build build{.compiler = tool.version, .command = command_with(attempt.extra.compile)};
    build.raw_messages = attempt.compiled.messages;
    const CompilerMessages messages(attempt.compiled.messages, sources, layout, shims.files);
    (attempt.compiled.succeeded ? build.warnings : build.messages) =
        explain(attempt, sources, messages, options.function);
    if (!attempt.compiled.succeeded) return build;
    if (!language.is_interpreted && !build.command.empty())
        parts.files = std::move(attempt.compiled.products);
    parts.arguments = Placeholders{language, tool, layout, options.function, attempt.extra.run}.fill(
        commands.run, "../program/");
    parts.uses_cp949 = attempt.extra.uses_cp949;
    if (language.has_java_layout) parts.java_drivers = java_drivers_in(build.command, layout);
    // Only now, so that a syntax error that hides the method is reported as the syntax error it is.
    if (language.has_java_layout && layout.main_class.empty()) {
        build.messages = options.function
                             ? tr("no class has a method named {1}", in_quotes(options.function->name))
                             : tr("no class has 'public static void main(String[] args)'");
        return build;
    }
    if (!language.is_interpreted) parts.support.clear();
    parts.key = key_of(inputs, build.command, parts.arguments, language.processes, language.extra_memory,
                       language.out_of_memory, language.uncaught, language.advice, options.identifiers,
                       language.has_resident_runtime);
    build.program = std::make_shared<Program>(executor_, std::move(parts));
    return build;
}

}  // namespace judge::toolchain
