#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/task_types/project/compiler_calls.hpp"
#include "judge/engine/task_types/project/project_files.hpp"
#include "judge/engine/toolchain/imports.hpp"

namespace judge::task_types {
namespace {

const ProjectSettings& project_of(const Problem& problem) {
    return std::any_cast<const ProjectSettings&>(problem.type_settings);
}

/// A list is one command, whose words need no quoting.
std::string read_command(formats::Reader& reader, const formats::Node* node) {
    if (node == nullptr) return "make";
    if (node->text == "cmake") return "cmake -S . -B build && cmake --build build";
    if (!node->is_list()) return reader.text(node).value_or("make");
    Strings words;
    for (const std::string& word : reader.texts(node))
        words.push_back("'" + replace_all(word, "'", R"('\'')") + "'");
    return join(words, " ");
}

/// The problem's own files take the place of the submission's, and its Makefile that of any other.
toolchain::Sources with_teachers_files(const evaluate::PreparedProblem& prepared,
                                       toolchain::Sources sources) {
    const auto& all = prepared.programs.included;
    const auto own = all.find(all.contains(sources.language->name) ? sources.language->name : "");
    if (own == all.end()) return sources;
    for (const toolchain::SourceFile& file : own->second) {
        std::erase_if(sources.files, [&](const toolchain::SourceFile& other) {
            return os::is_within(file.name, other.name) || os::is_within(other.name, file.name) ||
                   (is_makefile(file.name) && is_makefile(other.name));
        });
    }
    for (const toolchain::SourceFile& file : own->second)
        sources.included.push_back(sources.files.emplace_back(file).name);
    return sources;
}

/// A submission is a folder, which has to hold certain files, or which a command such as make builds.
class Project final : public evaluate::TaskType {
    std::string_view keys() const override { return "build submit"; }
    bool applies_to(const Problem& problem) const override {
        return problem.type_settings.type() == typeid(ProjectSettings);
    }
    bool runs_whole_program() const override { return true; }
    Capabilities capabilities() const override {
        return {.name = "'build' or 'submit'",
                .runs_new_input = true,
                .runs_own_input = true,
                .takes_projects = true};
    }

    /// A suite has a `submit` of its own.
    const formats::Node* find_own_key(const formats::Node& root) const override {
        return root.find("suite") != nullptr ? root.find("build") : TaskType::find_own_key(root);
    }

    void read(formats::Reader& reader, const formats::Node& root, Problem& problem) const override {
        ProjectSettings settings{.required = reader.texts(root.find("submit"))};
        if (const formats::Node* build = root.find("build"); build != nullptr && !build->is_map()) {
            reader.expected(*build, "a command and the program that it makes",
                            "write it like {command: make, program: wordcount}");
        } else if (reader.is_section(build, "command program")) {
            const formats::Node* program = reader.require(*build, "program", "program: wordcount");
            settings.recipe = {read_command(reader, build->find("command")),
                               os::resolve(".", reader.text(program).value_or("a"))};
            if (os::escapes(settings.recipe.program))
                reader.expected(*program, "a path inside the submission",
                                "write it like wordcount or bin/wordcount");
            const std::string extension = os::extension_of(settings.recipe.program);
            const Language* own = language_of_extension(
                *problem.languages, extension == ".jar" || extension == ".class" ? ".java" : extension);
            if (root.find("languages") == nullptr)
                problem.allowed_languages = own != nullptr ? Strings{own->name} : Strings{"c", "cpp"};
        }
        if (problem.type_settings.has_value() || problem.interactor || problem.is_output_only)
            return reader.error(TaskType::find_own_key(root)->key_location,
                                "only a problem that runs a whole program by itself has this key",
                                "remove it");
        problem.type_settings = std::move(settings);
    }

    void write(const evaluate::PreparedProblem& prepared, const evaluate::Export& out) const override {
        const ProjectSettings& settings = project_of(prepared.problem);
        if (!settings.required.empty()) out.yaml["submit"] = settings.required;
        if (settings.recipe.command.empty()) return;
        out.yaml["build"]["command"] = settings.recipe.command;
        out.yaml["build"]["program"] = settings.recipe.program;
    }

    Strings packages(const Problem& problem) const override {
        return toolchain::build_packages(project_of(problem).recipe);
    }
    Strings required_files(const Problem& problem) const override { return project_of(problem).required; }

    /// One file of the author's is a plain program, unless the problem has files to build it with.
    bool loads_solution(const Problem& problem, const std::string& path) const override {
        const Language* language = toolchain::language_by_name(*problem.languages, path);
        return os::is_folder(path) ||
               (!problem.included_files.empty() && (language == nullptr || problem.allows(*language)));
    }

    toolchain::Sources load(const Problem& problem, const std::string& path,
                            const std::string& language) const override {
        toolchain::Sources all = read_project_files(path);
        return all.defect.empty() ? accept(problem, std::move(all.files), language, path) : all;
    }

    toolchain::Sources accept(const Problem& problem, std::vector<toolchain::SourceFile> files,
                              const std::string& language, const std::string& origin) const override {
        return as_project(std::move(files), problem, project_of(problem), language, origin);
    }

    toolchain::Build build(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                           const toolchain::Sources& sources) const override {
        if (sources.is_project)
            return toolchain::build_project(toolchain, with_teachers_files(prepared, sources),
                                            project_of(prepared.problem).recipe);
        return project_of(prepared.problem).recipe.command.empty()
                   ? TaskType::build(toolchain, prepared, sources)
                   : toolchain.build(sources);
    }

    evaluate::SourceContext context_of(toolchain::Toolchain& toolchain,
                                       const evaluate::PreparedProblem& prepared,
                                       const toolchain::Sources& sources,
                                       const Result& result) const override {
        evaluate::SourceContext context = TaskType::context_of(toolchain, prepared, sources, result);
        if (!sources.is_project || !toolchain::has_c_headers(*sources.language)) return context;
        const toolchain::Sources whole = with_teachers_files(prepared, sources);
        describe_build(toolchain::compiler_calls_of(toolchain, whole, project_of(prepared.problem).recipe),
                       whole, context);
        return context;
    }
};

}  // namespace

const evaluate::TaskType& project_type() {
    static const Project type;
    return type;
}

}  // namespace judge::task_types
