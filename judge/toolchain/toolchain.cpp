#include "judge/toolchain/toolchain.hpp"

#include <algorithm>

#include "judge/base/bundled.hpp"
#include "judge/base/pattern.hpp"
#include "judge/base/printable.hpp"
#include "judge/toolchain/compiler.hpp"
#include "judge/toolchain/declaration.hpp"
#include "judge/toolchain/file_kinds.hpp"
#include "judge/toolchain/placeholders.hpp"

namespace judge::toolchain {
namespace {

/// A shell script starts a process for nearly every line.
constexpr int processes_for_scripts = 16;

/// Gives the files back the names their author knows them by.
std::string with_own_names(std::string messages, const Sources& sources, const Layout& layout) {
    static const Pattern source_folder(R"(((?:\.\./support/)?\.\./source/|(?:/[^/\s]+)*/box/source/))");
    while (const auto folder = source_folder.find(messages)) {
        messages = replace_all(messages, std::string(folder->front()), "\1");
    }
    for (std::size_t i = 0; sources.files.size() == layout.files.size() && i < layout.files.size(); ++i) {
        messages = replace_all(messages, "\1" + layout.files[i].name, sources.files[i].name);
    }
    return replace_all(messages, "\1", "");
}

}  // namespace

const Tool& Toolchain::tool_for(const Language& language) {
    return tools_.get(key_of(language.tool), [&] { return find_tool(executor_, language); });
}

std::vector<exec::NamedBlob> Toolchain::support_files(const CommandTemplates& commands, bool has_kit) {
    std::vector<exec::NamedBlob> files;
    for (const std::string& name : commands.files)
        files.push_back({name, store::Blob(std::string(bundled_text("toolchain/languages/" + name)))});
    for (const BundledFile& file : bundled_files()) {
        if (has_kit && file.name.starts_with("kit/"))
            files.push_back({"judge/" + std::string(file.name), store::Blob(std::string(file.text))});
    }
    return files;
}

void Toolchain::require_working_compiler(const Language& language) {
    if (language.hello.empty()) return;
    working_.get(language.name, [&] {
        // Without the teacher's flags, which may well refuse the trial program.
        Language plain = language;
        plain.flags.clear();
        const Layout layout =
            lay_out({&plain, {{"hello" + language.extensions.front(), language.hello}}}, std::nullopt);
        const Tool& tool = tool_for(language);
        const Strings command =
            Placeholders{plain, tool, layout, std::nullopt}.fill(language.program.compile, "../source/");
        const Compiled compiled = compile(executor_,
                                          {language,
                                           tool,
                                           command,
                                           {{layout.files[0].name, store::Blob(language.hello)}},
                                           support_files(language.program, false)},
                                          std::nullopt);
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
    const CommandTemplates& commands = options.function ? language.function : language.program;
    if (commands.run.empty())
        return {.messages = "a function problem cannot be solved in " + language.title + " here"};
    const Tool& tool = tool_for(language);
    const Layout layout = lay_out(sources, options.function);
    const auto has_unfit_name = [](const SourceFile& file) { return file.name.size() > 240; };
    if (std::ranges::any_of(layout.files, has_unfit_name))
        return {.messages = "a file or class has a name of more than 240 bytes"};
    if (!layout.defect.empty()) return {.messages = layout.defect, .compiler = tool.version};

    const Placeholders placeholders{language, tool, layout, options.function};
    Build build{.compiler = tool.version, .command = placeholders.fill(commands.compile, "../source/")};
    Program::Parts parts{.language = language,
                         .tool = tool,
                         .support = support_files(commands, options.has_kit),
                         .arguments = placeholders.fill(commands.run, "../program/"),
                         .has_driver = options.function.has_value()};
    for (const SourceFile& file : layout.files)
        parts.files.push_back({file.name, executor_.store().take(file.bytes)});
    const Digest key = key_of("compile", layout.files, tool.identity, build.command, commands.files,
                              options.has_kit, language.environment);
    if (!build.command.empty()) {
        CompileJob job{language,    tool,          build.command,
                       parts.files, parts.support, [&] { require_working_compiler(language); }};
        // A driver comes before the source, so the source's first lines are not the compiler's.
        if (!options.function || language.warm_start.lines.empty()) {
            Language warmed = language;
            warmed.flags.insert(warmed.flags.end(), language.warm_start.flags.begin(),
                                language.warm_start.flags.end());
            job.warm_arguments =
                Placeholders{warmed, tool, layout, options.function}.fill(commands.compile, "../source/");
            if (job.warm_arguments != build.command)
                job.warm_start = [&] { return warm_starts_.folder_for(language, tool, layout); };
        }
        Compiled compiled = compile(executor_, job, key);
        build.messages = with_own_names(std::move(compiled.messages), sources, layout);
        // The compiler blames the driver when a function has another signature.
        if (options.function && contains(build.messages, "../support/driver"))
            build.messages.insert(
                0, "the function should be: " + declaration_of(*options.function, language) + "\n");
        if (!compiled.succeeded) return build;
        if (!language.is_interpreted) parts.files = std::move(compiled.products);
    }
    // Only now, so that a syntax error that hides the method is reported as the syntax error it is.
    if (language.has_java_layout && layout.main_class.empty()) {
        build.messages = options.function ? "no class has a method named " + in_quotes(options.function->name)
                                          : "no class has 'public static void main(String[] args)'";
        return build;
    }
    if (!language.is_interpreted) parts.support.clear();
    parts.key =
        key_of(key, parts.arguments, language.processes, language.extra_memory, language.out_of_memory);
    build.program = std::make_shared<Program>(executor_, std::move(parts));
    return build;
}

}  // namespace judge::toolchain
