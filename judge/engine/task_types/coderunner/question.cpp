#include "judge/engine/task_types/coderunner/question.hpp"

#include <fmt/core.h>
#include <sodium/utils.h>
#include <algorithm>

#include <nlohmann/json.hpp>
#include <sstream>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/task_types/coderunner/obstacles.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/formats/tests_yaml.hpp"

namespace judge::task_types {
namespace {

using harness::Syntax;

constexpr QuestionType question_types[] = {
    {"python3", Syntax::python, "{answer}\n\n__student_answer__ = {quoted}\n{test}\n", true},
    {"python3_w_input", Syntax::python,
     "input = lambda prompt='', read=input, show=print: (lambda line: show(line) or "
     "line)(read(prompt))\n{answer}\n{test}\n",
     true},
    {"c_function", Syntax::c,
     "#include <ctype.h>\n#include <math.h>\n#include <stdbool.h>\n#include <stdio.h>\n#include "
     "<stdlib.h>\n#include <string.h>\n"
     "#line 1\n{answer}\nint main(void) {\n{\n{test};\n}\nreturn 0;\n}\n"},
    {"cpp_function", Syntax::cpp,
     "#include <algorithm>\n#include <cmath>\n#include <fstream>\n#include <iostream>\n#include "
     "<string>\n#include <vector>\n"
     "using namespace std;\n#line 1\n{answer}\nint main() {\n{\n{extra};\n{test};\n}\n}\n"},
    {"java_method", Syntax::java,
     "public class __tester__ { {answer}\nvoid judge_test() {\n{test};\n}\npublic static void main(String[] "
     "arguments) { new __tester__().judge_test(); }\n}\n"},
    {"java_class", Syntax::java,
     "{answer}\npublic class __tester__ {\nvoid judge_test() {\n{test};\n}\npublic static void main(String[] "
     "arguments) { new __tester__().judge_test(); }\n}\n"},
    {"nodejs", Syntax::javascript, "'use strict'; {answer}\n{test}\n", true},
    {"sql", Syntax::other, ".mode column\n.headers on\n{widths}\n{extra}\n{answer}\n;\n{test}\n"},
    {"c_program", Syntax::c, "{answer}"},
    {"cpp_program", Syntax::cpp, "{answer}"},
    {"java_program", Syntax::java, "{answer}"}};

std::string from_base64(std::string_view text, const Location& at) {
    std::string bytes(text.size(), '\0');
    std::size_t size = 0;
    if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                          text.size(), " \t\r\n", &size, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0)
        throw UserError(at, "this support file is damaged", "export the question from Moodle again");
    bytes.resize(size);
    return bytes;
}

/// With no answer, and of its test cases only those that are `kept`.
std::string exported(const pugi::xml_node& node, const std::vector<pugi::xml_node>& kept,
                     const Strings& hidden_files = {}) {
    pugi::xml_document document;
    pugi::xml_node copy = document.append_child("quiz").append_copy(node);
    for (const char* name : {"answer", "answerfiles", "generalfeedback", "globalextra"})
        copy.remove_child(name);
    while (copy.child("testcases").remove_child("testcase")) {
    }
    for (const std::string& name : hidden_files)
        copy.child("testcases")
            .remove_child(copy.child("testcases").find_child_by_attribute("file", "name", name.c_str()));
    for (const pugi::xml_node& one : kept) copy.child("testcases").append_copy(one);
    std::ostringstream text;
    document.save(text);
    return text.str();
}

/// Returns the test cases that students see.
std::vector<pugi::xml_node> add_tests(const Quiz& quiz, const pugi::xml_node& node,
                                      const std::vector<pugi::xml_node>& cases, Question::Grader grader,
                                      Problem& problem) {
    double marks = 0;
    for (const pugi::xml_node& one : cases) marks += one.attribute("mark").as_double(1);
    const double grade = parse_real(word_of(node, "defaultgrade")).value_or(1);
    problem.groups.push_back(
        {.name = "tests",
         .scoring = word_of(node, "allornothing") == "0" ? Scoring::sum : Scoring::all_or_nothing,
         .location = quiz.location_of(node)});
    std::vector<pugi::xml_node> visible;
    bool may_be_hidden = false;
    for (const pugi::xml_node& one : cases) {
        const std::string display = word_of(one, "display");
        const std::string input = field_of(one, "stdin");
        TestSpec& test = problem.tests.emplace_back(
            TestSpec{.name = fmt::format("{:02}", problem.tests.size() + 1),
                     .input = InlineText{input.empty() || input.ends_with('\n') ? input : input + "\n"},
                     .answer = InlineText{field_of(one, "expected")},
                     .points = marks > 0 ? grade * one.attribute("mark").as_double(1) / marks
                                         : grade / static_cast<double>(cases.size()),
                     .is_visible = one.attribute("useasexample").as_bool() ||
                                   (!may_be_hidden && (display == "SHOW" || display.empty())),
                     .location = quiz.location_of(one),
                     .settings = {.type_settings =
                                      pack(QuestionTest{field_of(one, "testcode"), field_of(one, "extra")})},
                     .is_shown_after_failure = !may_be_hidden && display == "HIDE_IF_SUCCEED"});
        may_be_hidden |= one.attribute("hiderestiffail").as_bool();
        if (test.is_visible) visible.push_back(one);
        try {
            if (grader == Question::Grader::regex) Regex(trim_end(field_of(one, "expected")));
        } catch (const std::invalid_argument& error) {
            throw UserError(test.location,
                            std::string("this test's pattern is no regular expression: ") + error.what(),
                            "fix it in Moodle");
        }
    }
    return visible;
}

void read_sql_question(formats::Reader& reader, const pugi::xml_node& node, Question& question) {
    const auto is_database = [](const toolchain::SourceFile& file) { return file.name.ends_with(".db"); };
    const auto parameters = nlohmann::json::parse(
        word_of(node, "templateparams").empty() ? "{}" : word_of(node, "templateparams"), nullptr, false);
    const auto widths =
        parameters.is_object() ? parameters.value("columnwidths", nlohmann::json::array()) : nlohmann::json();
    const auto is_number = [](const nlohmann::json& width) { return width.is_number_integer(); };
    if (std::ranges::count_if(question.support_files, is_database) != 1 || !widths.is_array() ||
        !std::all_of(widths.begin(), widths.end(), is_number))
        return reader.error(question.location,
                            "the question " + in_quotes(question.name, 100) +
                                " needs one .db file, and column widths that are plain numbers",
                            "fix it in Moodle");
    question.database = std::ranges::find_if(question.support_files, is_database)->name;
    std::erase(question.hidden_files, question.database);
    for (const nlohmann::json& width : widths)
        question.widths += (question.widths.empty() ? ".width " : " ") + width.dump();
}

const Quiz::Entry* choose_question(formats::Reader& reader, const formats::Node& root, const Quiz& quiz) {
    const auto wanted = reader.text(root.find("question"));
    std::vector<const Quiz::Entry*> named;
    Strings ids;
    for (const Quiz::Entry& entry : quiz.questions) {
        ids.push_back(entry.id);
        if (wanted == entry.id) return &entry;
        if (!wanted || *wanted == word_of(entry.node, "name") || *wanted == std::to_string(ids.size()))
            named.push_back(&entry);
    }
    if (named.size() == 1) return named[0];
    reader.error((wanted ? root.find("question") : root.find("coderunner"))->location,
                 "the file holds " + counted(named.size(), "question") + (wanted ? " of that name" : ""),
                 ids.empty() ? "export some from Moodle, as Moodle XML"
                             : "under 'question', " + suggest(wanted.value_or(""), ids));
    return nullptr;
}

}  // namespace

std::vector<formats::ImpliedProblem> questions_in(const std::string& path) {
    if (os::extension_of(path) != ".xml" || !os::is_plain_file(path)) return {};
    const Quiz quiz(path);
    if (quiz.is_quiz() && quiz.questions.empty())
        throw UserError({path}, "this file holds no question that students answer",
                        "export the questions themselves, and not only their prototypes");
    std::vector<formats::ImpliedProblem> all;
    for (const Quiz::Entry& entry : quiz.questions)
        all.push_back({word_of(entry.node, "name"),
                       entry.id,
                       {{"coderunner", os::name_of(path)}, {"question", entry.id}}});
    return all;
}

void read_question(formats::Reader& reader, const formats::Node& root, Problem& problem) {
    problem.type_settings = Question();
    const auto path = reader.path(reader.require(root, "coderunner", "coderunner: quiz.xml"));
    if (!path) return;
    const Quiz quiz(*path);
    const Quiz::Entry* entry = choose_question(reader, root, quiz);
    if (entry == nullptr) return;
    const pugi::xml_node& node = entry->node;
    std::vector<pugi::xml_node> cases;
    for (const pugi::xml_node& one : node.child("testcases").children("testcase")) {
        const bool is_only_for_precheck =
            word_of(node, "precheck") == "3" && one.attribute("testtype").as_int() == 1;
        if (!is_only_for_precheck) cases.push_back(one);
    }
    const auto* type =
        std::ranges::find(question_types, word_of(node, "coderunnertype"), &QuestionType::name);
    const std::string grader = word_of(node, "grader");
    Question question{type != std::end(question_types) ? type : nullptr, word_of(node, "name"),
                      quiz.location_of(node),
                      grader == "RegexGrader"          ? Question::Grader::regex
                      : grader == "NearEqualityGrader" ? Question::Grader::near_equality
                                                       : Question::Grader::equality,
                      field_of(node, "answerpreload")};
    if (const std::string obstacle = obstacle_in(node, question.type, cases, problem); !obstacle.empty())
        return reader.error(question.location,
                            "the question " + in_quotes(question.name, 100) +
                                " cannot be graded as Moodle grades it: " + obstacle,
                            "leave it out: an assignment can list the others one by one, like '" +
                                os::name_of(*path) + "#2'");
    for (const pugi::xml_node& file : node.child("testcases").children("file")) {
        const std::string name = file.attribute("name").value();
        if (formats::check_name(reader, quiz.location_of(file), name))
            question.support_files.push_back({name, from_base64(file.child_value(), quiz.location_of(file))});
    }
    question.xml = exported(node, cases);
    const std::vector<pugi::xml_node> shown = add_tests(quiz, node, cases, question.grader, problem);
    for (const toolchain::SourceFile& file : question.support_files) {
        const auto names_it = [&](const pugi::xml_node& one) {
            return contains(field_of(one, "testcode") + field_of(one, "stdin") + field_of(one, "extra"),
                            file.name);
        };
        if (std::ranges::any_of(cases, names_it) && std::ranges::none_of(shown, names_it) &&
            !contains(field_of(node, "answer") + field_of(node, "questiontext"), file.name))
            question.hidden_files.push_back(file.name);
    }
    question.visible_xml = exported(node, shown, question.hidden_files);

    if (question.type->name == "sql") {
        read_sql_question(reader, node, question);
        formats::add_sql_language(problem);
        problem.allowed_languages = {"sql"};
    } else {
        harness::allow_only(reader, root, problem, {question.type->syntax},
                            "the question's type is " + std::string(question.type->name));
    }
    const Language& language = question.type->name == "sql"
                                   ? *find_language(*problem.languages, "sql")
                                   : harness::language_with(problem, question.type->syntax);
    if (!problem.reference && !word_of(node, "answer").empty())
        problem.reference = AuthorProgram{.path = *path,
                                          .name = "answer" + language.extensions.front(),
                                          .language = language.name,
                                          .location = quiz.location_of(node.child("answer")),
                                          .text = field_of(node, "answer")};
    if (root.find("title") == nullptr && !question.name.empty()) problem.title = question.name;
    if (root.find("statement") == nullptr)
        problem.statements = {{"en", *path, field_of(node, "questiontext")}};
    if (root.find("limits") == nullptr) {
        // The defaults are those of Jobe, CodeRunner's sandbox.
        const std::int64_t seconds = parse_integer(word_of(node, "cputimelimitsecs")).value_or(0);
        problem.limits.time = std::chrono::seconds(seconds > 0 ? std::min<std::int64_t>(seconds, 3600) : 5);
        problem.limits.memory =
            1_MiB *
            std::clamp<std::int64_t>(parse_integer(word_of(node, "memlimitmb")).value_or(0), 400, 65536);
    }
    if (word_of(node, "penaltyregime").find_first_of("123456789") != std::string::npos)
        problem.notes.push_back({question.location, "the penalties for further tries are not applied",
                                 "limit the attempts on the server, if you want to", Severity::warning});
    problem.type_paths.push_back(*path);
    problem.type_fingerprint += digest_of(question.xml).hex();
    problem.type_settings = std::move(question);
}

}  // namespace judge::task_types
