#include "judge/course/report/junit.hpp"

#include <pugixml.hpp>
#include <sstream>

#include "judge/common/base/printable.hpp"
#include "judge/course/report/task_view.hpp"

namespace judge::report {
namespace {

struct Counts {
    std::size_t tests = 0;
    std::size_t failures = 0;
    std::size_t errors = 0;
    std::size_t skipped = 0;

    /// Returns the element that says how the case ended; empty for a pass.
    std::string add(const TaskGrade& task) {
        ++tests;
        if (task.verdict == Verdict::AC && task.earned >= task.max_score) return "";
        const bool is_missing = task.status == TaskGrade::Status::missing;
        const bool is_graded = task.status == TaskGrade::Status::graded;
        ++(is_missing ? skipped : is_graded ? failures : errors);
        return is_missing ? "skipped" : is_graded ? "failure" : "error";
    }

    void write_to(pugi::xml_node node) const {
        for (const auto& [name, count] :
             {std::pair("tests", tests), {"failures", failures}, {"errors", errors}, {"skipped", skipped}})
            node.append_attribute(name) = count;
    }
};

/// XML allows neither control characters nor these two, even escaped.
std::string xml_safe(std::string_view text) {
    return replace_all(replace_all(printable(text), "\uFFFE", "\\ufffe"), "\uFFFF", "\\uffff");
}

std::string text_of(const pugi::xml_document& document, unsigned flags) {
    std::ostringstream text;
    document.save(text, "  ", flags);
    return text.str();
}

}  // namespace

Frame junit_frame(const ClassSummary& summary) {
    Counts counts;
    for (const classroom::StudentGrade& grade : summary.grades) {
        for (const TaskGrade& task : grade.tasks) counts.add(task);
    }
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("testsuites");
    root.append_attribute("name") = xml_safe(summary.assignment.title).c_str();
    counts.write_to(root);
    root.append_child(pugi::node_comment).set_value("suites");
    return cut_at(text_of(document, pugi::format_default), {"  <!--suites-->\n"});
}

std::string junit_suite(const classroom::GradedStudent& graded) {
    pugi::xml_document document;
    pugi::xml_node suite = document.append_child("testsuite");
    const std::string student = xml_safe(describe(graded.grade.student));
    suite.append_attribute("name") = student.c_str();
    Counts counts;
    for (std::size_t index = 0; index < graded.judged.size(); ++index) {
        const TaskGrade& task = graded.grade.tasks[index];
        const Result result = graded.judged[index] ? graded.judged[index]->result : Result();
        Duration time{};
        Strings details{result.message.english()};
        for (const TestResult& test : result.tests) {
            time += test.time;
            if (test.has_failed() && details.size() <= 10)
                details.push_back(test.label() + ": " + std::string(to_string(test.verdict)) + " " +
                                  test.message);
        }
        pugi::xml_node one = suite.append_child("testcase");
        // GitLab keeps only the first of the cases that share a name.
        one.append_attribute("name") = xml_safe(graded.grade.student.id + " " + task.problem).c_str();
        one.append_attribute("classname") = student.c_str();
        one.append_attribute("time").set_value(static_cast<double>(whole_milliseconds(time)) / 1000, 6);
        const std::string ending = counts.add(task);
        if (ending.empty()) continue;
        pugi::xml_node cause = one.append_child(ending.c_str());
        const std::string score = score_text(task.score) + " of " + score_text(task.max_score);
        cause.append_attribute("message") = (Translator("en").status_text(task) + ": " + score).c_str();
        cause.text() = xml_safe(trim(join(details, "\n"))).c_str();
    }
    counts.write_to(suite);
    return text_of(document, pugi::format_default | pugi::format_no_declaration);
}

}  // namespace judge::report
