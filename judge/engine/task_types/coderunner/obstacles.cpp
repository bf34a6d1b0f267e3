#include "judge/engine/task_types/coderunner/obstacles.hpp"

#include <algorithm>
#include <set>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"

namespace judge::task_types {
namespace {

/// A name that one test needs from an earlier one; empty if there is none.
std::string shared_name(const std::vector<pugi::xml_node>& cases, const Language& language) {
    static const Regex binding(
        R"(^(?|(?:(?:var|let|const)\h+)?([\w$]+)\h*=(?!=)|(?:def|class|function|import|from\h+\S+\h+import)\h+(\w+)))");
    std::set<std::string> earlier;
    for (const pugi::xml_node& one : cases) {
        const std::string code = field_of(one, "testcode");
        const std::vector<std::string_view> own = binding.captures(code);
        for (const std::string& name : harness::names_used(code, language)) {
            if (earlier.contains(name) && !contains(own, name) &&
                !Regex(R"(\b(?:for|as|lambda|import)\b[\w, (]*\b)" + name + R"(\b|\.)" + name).find(code))
                return name;
        }
        for (const std::string_view name : own) earlier.emplace(name);
    }
    return "";
}

}  // namespace

std::string obstacle_in(const pugi::xml_node& node, const QuestionType* type,
                        const std::vector<pugi::xml_node>& cases, const Problem& problem) {
    if (node.attribute("type").value() != std::string_view("coderunner"))
        return "it is a " + in_quotes(node.attribute("type").value()) + " question, and not CodeRunner's";
    if (type == nullptr)
        return "its type " + in_quotes(word_of(node, "coderunnertype")) +
               " is not among the built-in ones that the judge has";
    for (const auto& [field, words] : {std::pair("template", "it has a template of its own"),
                                       {"twigall", "Twig fills in its fields"},
                                       {"sandboxparams", "it has sandbox parameters of its own"},
                                       {"language", "it sets another language than its type's"},
                                       {"attachments", "students attach files to it"}}) {
        if (is_set(node, field)) return words;
    }
    if (!contains(Strings{"", "ace", "none"}, lower_case(word_of(node, "uiplugin"))))
        return "its answers come from the " + in_quotes(word_of(node, "uiplugin")) + " editor";
    if (!contains(Strings{"", "EqualityGrader", "NearEqualityGrader", "RegexGrader"},
                  word_of(node, "grader")))
        return "it is marked by " + in_quotes(word_of(node, "grader"));
    if (cases.empty()) return "it has no test cases";
    const auto has_input = [](const pugi::xml_node& one) { return !field_of(one, "stdin").empty(); };
    const std::string shared = type->shares_state && std::ranges::none_of(cases, has_input)
                                   ? shared_name(cases, harness::language_with(problem, type->syntax))
                                   : "";
    return shared.empty()
               ? ""
               : "one test uses " + in_quotes(shared) + " from another, and here each starts afresh";
}

}  // namespace judge::task_types
