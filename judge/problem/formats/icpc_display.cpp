#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/formats/icpc.hpp"

namespace judge::formats {
namespace {

struct StatementFile {
    std::string name;
    /// With no region: "pt" for `problem.pt-BR.tex`.
    std::string language;
};

/// Markdown comes first, then LaTeX, then PDF.
std::vector<StatementFile> statement_files(const Package& package) {
    static const Regex form(R"(\Aproblem(?:\.([a-z]{2,3})(?:-[A-Za-z]+)?)?\.\w+\z)");
    std::vector<StatementFile> files;
    for (const std::string folder : {"statement/", "problem_statement/", ""}) {
        const Strings names = package.names_in(folder + ".");
        for (const char* ending : {".md", ".tex", ".pdf"}) {
            for (const std::string& name : names) {
                if (const auto match = name.ends_with(ending) ? form.find(name) : std::nullopt)
                    files.push_back({folder + name, match->at(1).empty() ? "en" : std::string(match->at(1))});
            }
        }
    }
    return files;
}

void read_title(Package& package, const std::string& name) {
    static const Regex plain(R"(%%\h*plainproblemname:\h*(\S.*))");
    static const Regex typeset(R"(\\problemname\{([^{}\\]+)\})");
    const std::string text = name.ends_with(".tex") ? package.shown_text(name).value_or("") : "";
    for (const Regex* form : {&typeset, &plain}) {
        if (const auto match = form->find(text)) package.problem.title = trim(match->at(1));
    }
}

/// Of its folders, only the code templates are for students.
void read_attachments(Package& package) {
    for (const std::string& name : package.names_in("attachments")) {
        const std::string path = package.path("attachments/" + name);
        if (os::is_plain_file(path)) {
            package.problem.attachments.push_back({name, path});
        } else if (name == "templates") {
            for (const std::string& file : os::user_files_below(path, 1000))
                package.problem.attachments.push_back(
                    {"templates/" + file, package.path("attachments/templates/" + file)});
        } else {
            package.note({path}, "a folder among the attachments is not offered to students", "zip it");
        }
    }
}

/// The first of the space-separated endings that the test has a file for; empty if none.
std::string first_file(const Package& package, const std::string& stem, std::string_view endings) {
    for (const std::string_view ending : split_words(endings)) {
        if (std::string name = stem + std::string(ending);
            os::exists(os::resolve(package.problem.path, name)))
            return name;
    }
    return "";
}

}  // namespace

void read_icpc_statements(Package& package) {
    std::vector<StatementFile> files = statement_files(package);
    // A statement in another language is better than none.
    const auto has = [&](const char* language) {
        return contains(files, language, &StatementFile::language);
    };
    if (!files.empty() && !has("en") && !has("ko")) files[0].language = "en";
    for (const std::string language : {"en", "ko"}) {
        const auto file = std::ranges::find(files, language, &StatementFile::language);
        if (file == files.end()) continue;
        if (package.problem.statements.empty()) read_title(package, file->name);
        package.problem.statements.push_back({language, package.path(file->name)});
    }
    read_attachments(package);
}

void read_icpc_display(Package& package, const IcpcConfig& config, const std::string& stem, TestSpec& test) {
    Problem& problem = package.problem;
    const bool is_dialogue = package.has(stem + ".interaction") || (config.is_legacy && problem.interactor);
    // A file that is replaced for download only is not shown either.
    const std::string input = first_file(package, stem, ".in.statement .in.download");
    const std::string answer = first_file(package, stem, ".ans.statement .out .ans.download");
    if (is_dialogue) {
        test.display = {"", ""};
    } else {
        if (!input.empty()) test.display.input = package.shown_text(input);
        if (!answer.empty()) test.display.answer = package.shown_text(answer);
    }
    // With no validator of the package's own, the answer is only what a right program prints.
    test.display.is_secret = test.display.input || (test.display.answer && problem.has_output_validator());
    if (!test.is_visible || (!test.display.input && !test.display.answer)) return;

    const std::string name = stem.substr(std::string_view("data/").size());
    const auto offer = [&](const char* ending, std::string_view endings) {
        if (const std::string file = first_file(package, stem, endings); !file.empty())
            problem.attachments.push_back({name + ending, package.path(file)});
    };
    offer(".in", is_dialogue ? ".in.download" : ".in.download .in.statement .in");
    offer(".ans", is_dialogue ? ".ans.download" : ".ans.download .out .ans.statement .ans");
}

}  // namespace judge::formats
