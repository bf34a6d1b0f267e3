#pragma once

#include "judge/engine/harness/assembly.hpp"
#include "judge/problem/formats/task_type_reader.hpp"

// Questions of Moodle's CodeRunner plug-in, as Moodle exports them to XML.

namespace judge::task_types {

/// One of CodeRunner's built-in types: how it joins an answer and a test into a program.
struct QuestionType {
    std::string_view name;
    harness::Syntax syntax;
    /// `{answer}`, `{extra}`, `{test}` and `{widths}` stand for those, and `{quoted}` for the answer as a
    /// string.
    std::string_view frame;
    /// In CodeRunner, its tests share one process unless one has input.
    bool shares_state = false;
};

struct Question {
    enum class Grader { equality, near_equality, regex };

    const QuestionType* type = nullptr;
    std::string name;
    Location location;
    Grader grader = Grader::equality;
    std::string starter;
    harness::SourceFiles support_files;
    /// Those of them that hidden tests name, and nothing else does. They are as hidden as those tests.
    Strings hidden_files;
    /// The question alone and without its answer: with all its tests, and with only those that students see.
    std::string xml;
    std::string visible_xml;
    /// Of an SQL question: the support file, and the line that sets the widths of columns.
    std::string database;
    std::string widths;
};

/// What a test case holds beside its input and expected output. It is kept, packed, in the test's settings.
struct QuestionTest {
    std::string code;
    std::string extra;

    static auto members(auto& self) { return std::tie(self.code, self.extra); }
};

/// Empty unless it is a Moodle XML file. Throws a UserError if it is one with no question.
std::vector<formats::ImpliedProblem> questions_in(const std::string& path);
/// Reads the question that `root` names into the problem, or reports by its name why it cannot be graded
/// here.
void read_question(formats::Reader& reader, const formats::Node& root, Problem& problem);

}  // namespace judge::task_types
