// What a teacher writes or imports.

#include <fcntl.h>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/assignment.hpp"
#include "judge/course/export/latex.hpp"
#include "judge/problem/statement/files.hpp"
#include "judge/problem/statement/render.hpp"
#include "judge/problem/statement/title.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

void load(const std::string& path) try {
    const classroom::Assignment assignment = classroom::load_assignment(path);
    require(!assignment.tasks.empty(), "what loads has a problem");
    const Problem& problem = assignment.tasks[0].problem;
    for (const Statement& one : problem.statements) statement::read_statement(problem, one);
} catch (const UserError&) {
    return;
}

void require_safe(const std::string& html) {
    static const Regex stray(R"(<(?!/?[a-z][a-z1-6-]*(?: [a-z-]+(?:="[^"<>]*")?)*(?: /)?>))");
    static const Regex active(
        R"(<(?:script|style|iframe|object|embed|form|svg|link|meta|base)\b|<(?:[^">]|"[^"]*")*? on\w+=)");
    static const Regex address(R"x( (?:href|src)="([^"]*)")x");
    require(!stray.find(html), "each < starts a plain tag");
    require(!active.find(html), "a statement holds no script");
    for (const std::string_view target : address.captures(html))
        require(target == "/file" || statement::is_web_link(target), "a link leads to a file or to the web");
}

}  // namespace

void problem_or_assignment(std::string_view bytes) { load(saved("given.yaml", bytes)); }

/// A line like `% data/1.in` starts each file. Both the first file and the whole folder are read.
void package(std::string_view bytes) {
    const os::TemporaryFolder folder("/tmp/judge-fuzz-");
    const std::string root = folder.path() + "/p";
    Strings paths;
    os::Fd file;
    for (const std::string_view line : split(bytes, '\n')) {
        const bool is_name = line.starts_with("% ") && line.size() < 100 && paths.size() < 30;
        if (!is_name && file) file.write(std::string(line) + "\n");
        if (!is_name || os::escapes(line.substr(2)) || line.find('\0') != line.npos) continue;
        const std::string& path = paths.emplace_back(root + "/" + std::string(line.substr(2)));
        is_taken<HostError>([&] { os::make_folders(os::parent_of(path)); });
        file = os::try_open(path, O_CREAT | O_TRUNC | O_WRONLY, 0600);
    }
    if (paths.empty()) return;
    load(paths[0]);
    load(root);
}

void statement_text(std::string_view bytes) {
    const std::string text = decode_text(bytes).value_or("");
    const auto address = [](const std::string& name, statement::Use /*use*/) {
        return std::string(name.ends_with(".png") ? "/file" : "");
    };
    for (const char* format : {".md", ".tex", ".html"}) {
        for (const statement::Section& section : statement::render(format, text, "en", address))
            require_safe(section.html);
        statement::korean_title("Title", format, text);
    }
    exporting::latex_from_markdown(text, [](const std::string& /*name*/) { return "1.png"; });
}

}  // namespace judge::fuzz
