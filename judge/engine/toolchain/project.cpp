#include "judge/engine/toolchain/project.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/advice.hpp"
#include "judge/engine/toolchain/compiler.hpp"
#include "judge/engine/toolchain/imports.hpp"
#include "judge/engine/toolchain/libraries.hpp"
#include "judge/engine/toolchain/placeholders.hpp"
#include "judge/engine/toolchain/project_repairs.hpp"

namespace judge::toolchain {
namespace {

// languages/debug_compiler.sh writes it.
constexpr std::string_view compiler_log = ".judge-compiler-arguments";
constexpr int max_repairs = 6;

/// Those that the command names, each as a language with nothing but a tool.
Languages build_tools_for(const BuildRecipe& recipe) {
    Languages tools;
    for (const auto& [name, sign, package] : {std::tuple("make", R"(\bc?make\b)", "make"),
                                              {"cmake", R"(\bcmake\b)", "cmake"},
                                              {"ninja", R"((?i)ninja\b)", "ninja-build"}}) {
        if (Regex(sign).find(recipe.command))
            tools.push_back({.title = name,
                             .tool = {{name},
                                      package,
                                      {},
                                      "",
                                      {"--version"},
                                      {"share/cmake*", "lib/lib*.so*", "/usr/share/pkgconfig"}}});
    }
    return tools;
}

struct ProjectBuild {
    /// The language's, with the build tools in sight.
    Tool tool;
    Compiled compiled;
    Digest key;
};

ProjectBuild build_once(Toolchain& toolchain, const Sources& sources, const BuildRecipe& recipe,
                        bool is_for_debugging) {
    exec::Executor& executor = toolchain.executor();
    Language language = *sources.language;
    language.is_interpreted = false;  // so that what it makes is collected
    ProjectBuild build{toolchain.tool_for(*sources.language)};
    std::string path = os::parent_of(build.tool.path);
    for (const Language& one : build_tools_for(recipe)) {
        const Tool& tool = toolchain.tool_for(one);
        build.tool.reads.insert(build.tool.reads.end(), tool.reads.begin(), tool.reads.end());
        build.tool.identity = key_of(build.tool.identity, tool.identity);
        path += ":" + os::parent_of(tool.path);
    }
    language.environment.push_back("PATH=" + path + ":/usr/bin:/bin");
    if (const Strings libraries = split_flags(language).libraries; !libraries.empty())
        language.environment.push_back("LDLIBS=" + join(libraries, " "));
    if (const std::string jars = class_path_in(flags_with_libraries(language)); !jars.empty())
        language.environment.push_back("CLASSPATH=." + jars);

    std::vector<exec::NamedBlob> files;
    for (const SourceFile& file : sources.files)
        files.push_back({file.name, executor.store().take(file.bytes)});
    std::vector<exec::NamedBlob> support;
    for (const std::string_view name :
         split_words(is_for_debugging ? "cc gcc c++ g++ clang clang++ strip" : ""))
        support.push_back(
            {std::string(name),
             store::Blob(std::string(bundled_text("engine/toolchain/languages/debug_compiler.sh")))});
    const std::string start =
        is_for_debugging ? "export JUDGE_PATH=$PATH JUDGE_TOP=$PWD PATH=${PWD%/*}/support:$PATH\n" : "";
    const Strings arguments{"/bin/sh", "-ec", start + recipe.command};
    build.key = key_of("project", files, support, arguments, build.tool.identity, language.environment);
    build.compiled =
        compile(executor, {language, build.tool, arguments, files, support, nullptr, true}, build.key);
    return build;
}

ProjectBuild run_build(Toolchain& toolchain, Sources sources, const BuildRecipe& recipe,
                       bool is_for_debugging) {
    ProjectBuild build = build_once(toolchain, sources, recipe, is_for_debugging);
    for (int repairs = 0;
         repairs < max_repairs && !build.compiled.succeeded && build.compiled.exceeded_limit.empty() &&
         repair_project(sources, build.compiled.messages);
         ++repairs)
        build = build_once(toolchain, sources, recipe, is_for_debugging);
    return build;
}

bool is_linked_dynamically(const std::string& bytes) {
    Elf64_Ehdr header{};
    if (!is_linux_executable(bytes) || bytes.size() < sizeof header) return false;
    std::memcpy(&header, bytes.data(), sizeof header);
    for (std::size_t index = 0; index < header.e_phnum; ++index) {
        Elf64_Phdr segment{};
        const std::size_t at = header.e_phoff + index * sizeof segment;
        if (at > bytes.size() || bytes.size() - at < sizeof segment) return false;
        std::memcpy(&segment, &bytes[at], sizeof segment);
        if (segment.p_type == PT_INTERP) return true;
    }
    return false;
}

/// At the path that the recipe gives, or else the only new file of that name. Null if there is none.
const exec::NamedBlob* find_product(const std::vector<exec::NamedBlob>& products, const std::string& path) {
    std::vector<const exec::NamedBlob*> named;
    for (const exec::NamedBlob& product : products) {
        if (product.name == path) return &product;
        if (os::name_of(product.name) == os::name_of(path)) named.push_back(&product);
    }
    return named.size() == 1 ? named[0] : nullptr;
}

Strings run_arguments(const Language& language, const Tool& tool, const std::string& product) {
    const bool is_class = os::extension_of(product) == ".class";
    const bool is_jar = os::extension_of(product) == ".jar";
    const Layout layout{.entry = product,
                        .main_class = replace_all(product.substr(0, product.rfind('.')), "/", ".")};
    Strings arguments =
        Placeholders{language, tool, layout, std::nullopt}.fill(language.program.run, "../program/");
    if (language.has_java_layout && is_jar) {
        arguments.back() = "-jar";
        arguments.push_back("../program/" + product);
    } else if (has_c_headers(language)) {
        arguments.back() = "../program/" + product;
    } else if (!(language.has_java_layout && is_class) &&
               !contains(language.extensions, os::extension_of(product))) {
        arguments = {"../program/" + product};
    }
    return arguments;
}

}  // namespace

Build build_project(Toolchain& toolchain, const Sources& sources, const BuildRecipe& recipe) {
    Language language = *sources.language;
    ProjectBuild made = run_build(toolchain, sources, recipe, language.observer != nullptr);
    const Compiled& compiled = made.compiled;
    Build build{.compiler = made.tool.version,
                .command = {"/bin/sh", "-ec", recipe.command},
                .raw_messages = compiled.messages};
    if (!compiled.succeeded) {
        build.messages = advice_on_build(sources, compiled.messages);
        if (!compiled.exceeded_limit.empty())
            build.messages.add_line(past_compile_limit(compiled.exceeded_limit));
        build.messages.add_line(tr("the build failed: {1}", recipe.command));
        // make prints every command, and the errors come last.
        const std::vector<std::string_view> lines = split(compiled.messages, '\n');
        const auto first = std::ranges::find_if(
            lines, [](std::string_view line) { return contains(lower_case(line), "error"); });
        const auto skipped = std::max<std::ptrdiff_t>(
            0, std::min<std::ptrdiff_t>(first - lines.begin() - 5, std::ssize(lines) - 50));
        build.messages.add_line(join({lines.begin() + skipped, lines.end()}, "\n"));
        return build;
    }
    std::vector<exec::NamedBlob>& products = made.compiled.products;
    std::erase_if(products, [&](const exec::NamedBlob& file) {
        return (!language.is_interpreted && file.name != recipe.program &&
                contains(sources.files, file.name, &SourceFile::name)) ||
               contains(file.name, "CMakeFiles/") || os::extension_of(file.name) == ".o";
    });
    const exec::NamedBlob* product = find_product(products, recipe.program);
    if (product == nullptr) {
        build.messages =
            tr("{1} ran, but made no file named {2}", in_quotes(recipe.command), in_quotes(recipe.program));
        return build;
    }
    if (language.observer && !is_linked_dynamically(product->blob.read(64_KiB))) {
        build.messages = not_instrumented();
        return build;
    }
    // A shell script starts a process for nearly every line.
    if (product->blob.read(Bytes{2}) == "#!") language.processes = std::max(language.processes, 16);
    if (has_c_headers(language))
        language.environment.push_back("LD_LIBRARY_PATH=../program:../program/" +
                                       os::parent_of(product->name));
    const Strings arguments = run_arguments(language, made.tool, product->name);
    build.program = std::make_shared<Program>(
        toolchain.executor(),
        Program::Parts{.language = language,
                       .tool = made.tool,
                       .key = key_of(made.key, arguments, products),
                       .files = products,
                       .support = support_files(language.is_interpreted ? language.program.files : Strings()),
                       .arguments = arguments});
    return build;
}

std::vector<Strings> compiler_calls_of(Toolchain& toolchain, const Sources& sources,
                                       const BuildRecipe& recipe) {
    const std::vector<exec::NamedBlob> products =
        run_build(toolchain, sources, recipe, true).compiled.products;
    const auto log = std::ranges::find(products, compiler_log, &exec::NamedBlob::name);
    const std::string text = log != products.end() ? log->blob.read(1_MiB) : "";
    std::vector<Strings> calls(1);
    for (const std::string_view line : split(text, '\n')) {
        Strings& call = calls.back();
        if (line.empty()) {
            calls.emplace_back();
        } else if (!call.empty() && contains(split_words("-D -U -I"), call.back())) {
            call.back() += line;
        } else {
            call.emplace_back(line);
        }
    }
    calls.pop_back();
    return calls;
}

Strings build_packages(const BuildRecipe& recipe) {
    Strings packages;
    for (const Language& one : build_tools_for(recipe)) packages.push_back(one.tool.package);
    return packages;
}

}  // namespace judge::toolchain
