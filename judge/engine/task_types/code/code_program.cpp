#include "judge/engine/task_types/code/code_program.hpp"

#include <fmt/core.h>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/harness/calls.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::task_types {
namespace {

using harness::Syntax;

/// A test in a compiled language, taken apart.
struct SplitSnippet {
    /// Its `#include` and `import` lines, which have to stand outside a function.
    std::string imports;
    std::string statements;
    /// What it ends with, if that is an expression.
    std::string expression;
};

/// `a.b(1).c()` or `new A(1).b()`, as opposed to a declaration or an assignment.
bool is_plain_call(std::span<const SourceToken> tokens) {
    static const Regex chain(
        R"(\A(?:new )?(?:: : )?\w+ (?:(?:\. |: : |- > )\w+ |< [\w :,<>]*> |\( \) |\[ \] )*(?<=\) )\z)");
    std::string outer;
    int depth = 0;
    for (const SourceToken& token : tokens) {
        depth -= contains(")]}", token.text) ? 1 : 0;
        if (depth == 0) outer.append(token.text) += ' ';
        depth += contains("([{", token.text) ? 1 : 0;
    }
    return chain.find(outer).has_value();
}

SplitSnippet split_snippet(const Snippet& snippet, const Language& language) {
    static const Regex import(R"(\A\h*(?:#\h*include\b|import\h+[\w.* ]+;\h*\z))");
    static const auto blocks =
        split_words("{ if else for while do switch try catch finally synchronized class");
    static const auto others =
        split_words("return throw assert delete using typedef printf puts putchar fprintf cout");
    SplitSnippet parts;
    for (const std::string_view line : split(snippet.code, '\n'))
        (import.find(line) ? parts.imports : parts.statements).append(line) += '\n';
    const std::string code = parts.statements;
    std::vector<SourceToken> tokens = tokenize(code, language);
    const bool has_semicolon = !tokens.empty() && tokens.back().text == ";";
    if (has_semicolon) tokens.pop_back();
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        depth += contains("([{", tokens[at].text) ? 1 : contains(")]}", tokens[at].text) ? -1 : 0;
        if (depth == 0 &&
            (tokens[at].text == ";" || (tokens[at].text == "}" && contains(blocks, tokens[start].text))))
            start = at + 1;
    }
    const std::span<const SourceToken> last = std::span(tokens).subspan(start);
    const std::string_view first =
        last.empty() ? "{" : last[last.size() > 3 && last[0].text == "std" ? 3 : 0].text;
    const bool is_statement =
        contains(blocks, first) ||
        (!snippet.has_value && (contains(others, first) || (has_semicolon && !is_plain_call(last))));
    if (is_statement) {
        if (!has_semicolon && !last.empty()) parts.statements += ";\n";
        return parts;
    }
    parts.statements.resize(last[0].text.data() - code.data());
    parts.expression.assign(last[0].text.data(), last.back().text.data() + last.back().text.size());
    return parts;
}

/// Only a lambda can take a call that may be void, and it cannot use a variable that is assigned twice.
std::string java_result(const SplitSnippet& parts, const Language& java) {
    static const Regex assigned(
        R"((?<![.\w$])(?|([\w$]+)\s*(?:[-+*/%&|^]?=(?!=)|\+\+|--)|(?:\+\+|--)([\w$]+)))");
    const std::vector<std::string_view> variables = assigned.captures(parts.statements);
    std::set<std::string_view> copied;
    std::vector<harness::Edit> edits;
    std::string_view before;
    for (const SourceToken& token : tokenize(parts.expression, java)) {
        const std::size_t at = token.text.data() - parts.expression.data();
        const bool is_call = trim(parts.expression.substr(at + token.text.size())).starts_with('(');
        if (std::exchange(before, token.text) == "." || is_call || !contains(variables, token.text)) continue;
        edits.push_back({at, at, "judge_"});
        copied.insert(token.text);
    }
    std::string text;
    for (const std::string_view name : copied) text += fmt::format("var judge_{0} = {0}; ", name);
    return text + "JudgeRecords.result(() -> " + harness::edited(parts.expression, edits) + ");";
}

std::string java_tests(const std::vector<Snippet>& snippets, const harness::Assembly& assembly) {
    std::set<std::string> imports{"import java.util.*;\n", "import judge.driver.JudgeRecords;\n"};
    for (const harness::SourceFiles* files : {&assembly.submission, &assembly.support}) {
        for (const toolchain::SourceFile& file : *files) {
            if (const std::string package = harness::package_of(file.bytes); !package.empty())
                imports.insert("import " + package + ".*;\n");
        }
    }
    std::string methods;
    std::string cases;
    for (const Snippet& snippet : snippets) {
        const SplitSnippet parts = split_snippet(snippet, assembly.language);
        const std::string end =
            parts.expression.empty() ? ""
            : snippet.has_value || !parts.expression.ends_with(')') || parts.expression.starts_with('(')
                ? "JudgeRecords.value(" + parts.expression + ");"
                : java_result(parts, assembly.language);
        imports.insert(parts.imports);
        methods += fmt::format("static void judge_test_{}() throws Throwable {{\n{}{}\n}}\n", snippet.number,
                               parts.statements, end);
        cases += fmt::format("case {0}: judge_test_{0}(); break;\n", snippet.number);
    }
    return fmt::format(R"({}public class JudgeTests {{
{}public static void main(java.lang.String[] judge_arguments) throws Throwable {{
JudgeRecords.start();
try {{
switch (java.lang.Integer.parseInt(judge_arguments[judge_arguments.length - 1])) {{
{}}}
JudgeRecords.send("{{}}");
}} catch (Throwable thrown) {{
JudgeRecords.raised(thrown);
}}
JudgeRecords.finish();
}}
}}
)",
                       join({imports.begin(), imports.end()}, ""), methods, cases);
}

/// Only those that a test needs, since a submission may well define a function of the C library's.
std::string headers_for(const std::string& code, Syntax syntax) {
    static const std::vector<std::pair<const char*, Regex>> usual{
        {"stdio.h", Regex(R"(\b(?:s?n?printf|puts|putchar|scanf|stdout)\b)")},
        {"stdlib.h", Regex(R"(\b(?:malloc|calloc|free)\b)")},
        {"stddef.h", Regex(R"(\b(?:NULL|size_t)\b)")},
        {"stdbool.h", Regex(R"(\b(?:bool|true|false)\b)")},
        {"limits.h", Regex(R"(\b(?:U?INT|U?L?LONG)_M(?:AX|IN)\b)")},
        {"assert.h", Regex(R"(\bassert\b)")}};
    std::string lines;
    for (const auto& [header, names] : usual) {
        if (names.find(code) && (syntax == Syntax::c || header != std::string_view("stdbool.h")))
            lines += fmt::format("#include <{}>\n", header);
    }
    return lines;
}

std::string native_tests(const std::vector<Snippet>& snippets, const Language& language) {
    const bool is_cpp = harness::syntax_of(language) == Syntax::cpp;
    std::string imports =
        "#pragma GCC diagnostic ignored \"-Wunused-variable\"\n#pragma GCC diagnostic ignored "
        "\"-Wunused-value\"\n";
    std::string functions;
    std::string cases;
    for (const Snippet& snippet : snippets) {
        const SplitSnippet parts = split_snippet(snippet, language);
        imports += parts.imports + headers_for(snippet.code, harness::syntax_of(language));
        functions += fmt::format("static void judge_test_{}(void) {{\n{}{}JUDGE_SEND({});\n}}\n",
                                 snippet.number, is_cpp ? "using namespace std;\n" : "", parts.statements,
                                 parts.expression.empty() ? "(void)0" : parts.expression);
        cases += fmt::format(fmt::runtime(is_cpp ? "case {0}: judge_driver::run(judge_test_{0}); break;\n"
                                                 : "case {0}: judge_test_{0}(); break;\n"),
                             snippet.number);
    }
    return imports + functions +
           "void judge_main(void) __asm__(\"__wrap_main\");\nvoid judge_main(void) {\nswitch (judge_start()) "
           "{\n" +
           cases + "}\njudge_finish();\n}\n";
}

}  // namespace

Snippet snippet_of(const CodeTest& test, Syntax syntax) {
    const std::string* code = test.code.in(syntax);
    return {test.number, code != nullptr ? *code : "",
            test.states_value() || (test.answer && contains(*test.answer, "\"value\":"))};
}

Strings names_used_by(const Problem& problem, const Language& language) {
    std::set<std::string> names;
    for (const TestSpec& test : problem.tests) {
        for (std::string& name : harness::names_used(
                 snippet_of(code_test_of(test.settings), harness::syntax_of(language)).code, language))
            names.insert(std::move(name));
    }
    return {names.begin(), names.end()};
}

CodeBuilder::CodeBuilder(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                         const toolchain::Sources& sources)
    : toolchain_(toolchain), prepared_(prepared), sources_(sources) {}

harness::Assembly CodeBuilder::assemble(const toolchain::Sources& sources,
                                        const std::vector<Snippet>& snippets) const {
    const Language& language = *sources.language;
    const CodeSettings& settings = code_settings_of(prepared_.problem);
    harness::CallSetup setup{.used = names_used_by(prepared_.problem, language),
                             .included = harness::included_files(prepared_, language),
                             .module = settings.module};
    if (const auto prelude = settings.preludes.find(harness::syntax_of(language));
        prelude != settings.preludes.end()) {
        setup.prelude = prelude->second;
        // Its helpers may call the submission in their turn.
        harness::add_names(setup.used, harness::names_used(prelude->second.bytes, language));
    }
    harness::Assembly assembly = harness::assemble_for_calls(sources, setup);
    if (language.has_java_layout) {
        assembly.tests = {{".judge/JudgeTests.java", java_tests(snippets, assembly)}};
        assembly.layout.compiled.push_back(assembly.tests[0].name);
        assembly.layout.main_class = "JudgeTests";
    } else if (!language.is_interpreted) {
        assembly.tests = {{".judge/tests.c", native_tests(snippets, language)}};
    }
    return assembly;
}

Strings CodeBuilder::names_at_hand() const {
    const Language& language = *sources_.language;
    const CodeSettings& settings = code_settings_of(prepared_.problem);
    harness::SourceFiles files = harness::included_files(prepared_, language);
    files.insert(files.end(), sources_.files.begin(), sources_.files.end());
    if (const auto prelude = settings.preludes.find(harness::syntax_of(language));
        prelude != settings.preludes.end())
        files.push_back(prelude->second);
    std::set<std::string> names{settings.module};
    for (const toolchain::SourceFile& file : files) {
        if (language.is_interpreted) names.insert(os::stem_of(file.name));
        const bool has_outline = harness::syntax_of(language) != Syntax::javascript;
        for (const harness::Declaration& one :
             has_outline ? harness::outline_of(file.bytes, language) : harness::Outline())
            names.insert(one.names.begin(), one.names.end());
        static const Regex enumeration(R"(\benum\b[\w\s:]*(\{[^{}]*\}))");
        for (const std::string_view constants : enumeration.captures(file.bytes)) {
            for (const SourceToken& token : tokenize(constants, language)) {
                if (token.kind == SourceToken::Kind::word) names.emplace(token.text);
            }
        }
        // An interpreted program can bind a name anywhere.
        for (std::string& name :
             language.is_interpreted ? harness::names_mentioned(file.bytes, language) : Strings())
            names.insert(std::move(name));
    }
    return {names.begin(), names.end()};
}

toolchain::Build CodeBuilder::build(const std::vector<Snippet>& snippets) const {
    const harness::Assembly assembly = assemble(sources_, snippets);
    if (sources_.language->is_interpreted)
        return harness::build_interpreted(toolchain_, assembly, *sources_.language);
    harness::PartialBuild partial = harness::build_what_compiles(toolchain_, assembly);
    if (!partial.errors.empty()) check(snippets, partial.errors);
    return std::move(partial.build);
}

void CodeBuilder::check(const std::vector<Snippet>& snippets,
                        const std::vector<harness::TestError>& seen) const {
    static const Regex test_start(R"(^static void judge_test_(\d+)\()");
    const harness::Assembly alone = assemble({sources_.language}, snippets);
    const auto fault = harness::fault_of_tests(toolchain_, alone, seen);
    if (!fault) return;
    Location location{prepared_.problem.path};
    const std::vector<std::string_view> lines = split(alone.tests[0].bytes, '\n');
    for (std::size_t line = 0; line < std::min<std::size_t>(fault->line, lines.size()); ++line) {
        if (const auto start = test_start.find(lines[line]))
            location = prepared_.problem.tests.at(*parse_integer(start->at(1))).location;
    }
    throw UserError(location,
                    "this test does not compile as " + sources_.language->title +
                        ", whatever is handed in: " + fault->text,
                    "fix it, or name the tests' language under 'languages'");
}

void select_snippet(const Snippet& snippet, const Language& language, toolchain::Program::Call& call) {
    if (language.is_interpreted) {
        call.shown = {{"code", store::Blob(snippet.code)}};
    } else if (language.has_java_layout) {
        call.arguments.push_back(std::to_string(snippet.number));
    } else {
        call.environment.push_back(fmt::format("JUDGE_TEST={}", snippet.number));
    }
}

}  // namespace judge::task_types
