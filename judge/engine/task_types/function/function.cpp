#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/task_types/function/function_yaml.hpp"
#include "judge/engine/task_types/function/parameters.hpp"
#include "judge/engine/toolchain/advice.hpp"
#include "judge/problem/compare/matchers.hpp"

namespace judge::task_types {
namespace {

/// The words and numbers of a value, as any language might print it.
Strings bare_words(std::string_view text) {
    std::string spaced = lower_case(text);
    for (const char mark : std::string_view("[](){},\"'")) std::ranges::replace(spaced, mark, ' ');
    Strings words;
    for (const std::string_view word : split_words(spaced))
        words.emplace_back(word == "true" ? "1" : word == "false" ? "0" : word);
    return words;
}

/// A print for debugging can end in the answer by chance. So the answer has to be all that was printed, or
/// stand last beside a returned value that is only a placeholder.
bool was_printed_instead(std::string_view printed, std::string_view answer, std::string_view returned) {
    const Strings wanted = bare_words(answer);
    const Strings found = bare_words(printed);
    const auto agree = [](const std::string& a, const std::string& b) {
        return a == b || (contains(a + b, ".") && compare::numbers_agree(a, b, 1e-6));
    };
    const bool is_placeholder = std::ranges::all_of(
        bare_words(returned), [&](const std::string& word) { return agree(word, "0") || word == "-1"; });
    return !wanted.empty() && wanted.size() <= found.size() &&
           (is_placeholder || wanted.size() == found.size()) &&
           std::equal(wanted.rbegin(), wanted.rend(), found.rbegin(), agree);
}

std::string example_of(const ValueType& type) {
    if (type.rank > 0) return fmt::format("[{0}, {0}]", example_of({type.element, type.rank - 1}));
    if (type.element == "string") return "\"abc\"";
    if (type.element == "bool") return "true";
    return type.element == "real" ? "2.5" : "7";
}

const Signature& signature_of(const Problem& problem) {
    return std::any_cast<const Signature&>(problem.type_settings);
}

/// The submission defines a function, which the language's driver calls with a test's arguments.
class Function final : public evaluate::TaskType {
    std::string_view keys() const override { return "function"; }
    std::string_view test_keys() const override { return "arguments returns"; }
    bool applies_to(const Problem& problem) const override {
        return problem.type_settings.type() == typeid(Signature);
    }
    Capabilities capabilities() const override {
        return {.name = "function problems", .runs_new_input = true, .runs_own_input = true};
    }
    toolchain::BuildOptions build_options(const Problem& problem) const override {
        return {signature_of(problem)};
    }

    /// It needs a line for each parameter, with one JSON value of the right type. Otherwise a driver would
    /// fail on it, and the failure would look like the program's.
    UserMessage check_input(const Problem& problem, std::string_view input) const override {
        const Signature& function = signature_of(problem);
        const std::vector<std::string_view> lines = split(trim_end(input), '\n');
        if (lines.size() != function.parameters.size())
            return tr(
                "Your input was not run. Write each argument on a line of its own: {1} needed, {2} given.",
                function.parameters.size(), lines.size());
        for (std::size_t index = 0; index < lines.size(); ++index) {
            const ValueType& type = function.parameters[index];
            if (!has_type(nlohmann::json::parse(lines[index], nullptr, false), type))
                return tr("Your input was not run. Line {1} has to be a value of type {2}, like {3}",
                          index + 1, to_string(type), example_of(type));
        }
        return {};
    }

    void read(formats::Reader& reader, const formats::Node& root, Problem& problem) const override {
        const FunctionBlock block = read_function(reader, *root.find("function"), nullptr);
        problem.type_settings = block.signature;
        problem.input = block.input;
        formats::refuse_keys(reader, root, "interactor passes files", "a function problem");
        if (const formats::Node* input = root.find("input"))
            reader.error(input->key_location, "a function problem has no 'input'",
                         "its parameters describe its tests; keep one of the two");
    }

    std::shared_ptr<const InputSyntax> narrow_input(formats::Reader& reader, const formats::Node& root,
                                                    const formats::Node& where) const override {
        return read_function(reader, *root.find("function"), &where).input;
    }

    void read_test(formats::Reader& reader, const formats::Node& node, const Problem& problem,
                   TestSpec& test) const override {
        const std::vector<ValueType>& types = signature_of(problem).parameters;
        if (const formats::Node* returns = node.find("returns"))
            test.answer = InlineText{to_json(reader, *returns, signature_of(problem).result) + "\n"};
        const formats::Node* arguments = node.find("arguments");
        if (arguments == nullptr) return;
        if (!arguments->is_list() || arguments->items.size() != types.size())
            return reader.expected(*arguments, "a list of " + counted(types.size(), "value"),
                                   "give one for each parameter, in brackets");
        std::string& lines = test.input.emplace<InlineText>().text;
        for (std::size_t i = 0; i < types.size(); ++i)
            lines += to_json(reader, arguments->items[i], types[i]) + "\n";
    }

    /// Always as JSON, and a real result within 1e-6 unless another tolerance is stated.
    Comparison comparison(const Problem& problem, const std::optional<Comparison>& stated) const override {
        Comparison json{.mode = Comparison::Mode::json,
                        .tolerance = stated ? stated->tolerance : std::nullopt};
        if (!json.tolerance && signature_of(problem).result.element == "real") json.tolerance = 1e-6;
        return json;
    }

    void write(const evaluate::PreparedProblem& prepared, const evaluate::Export& out) const override {
        const Signature& function = signature_of(prepared.problem);
        YAML::Node& yaml = out.yaml;
        yaml["function"]["name"] = function.name;
        for (std::size_t i = 0; i < function.parameters.size(); ++i)
            yaml["function"]["parameters"][i][function.parameter_names.at(i)] =
                to_string(function.parameters[i]);
        yaml["function"]["returns"] = to_string(function.result);
    }

    void advise(Outcome& wrong, const sandbox::RunResult& run, std::string_view answer,
                std::string_view returned) const override {
        const bool has_no_value =
            contains(std::vector<std::string_view>{"", "null", "undefined"}, trim(returned));
        const bool has_printed_it =
            has_no_value ? !trim(run.printed).empty() : was_printed_instead(run.printed, answer, returned);
        if (!has_printed_it && !has_no_value) return;
        const UserMessage hint =
            has_printed_it ? toolchain::printed_not_returned() : tr("the function returned no value");
        if (!wrong.public_message.empty())
            wrong.message = replace_all(wrong.message, " (" + wrong.public_message.english() + ")", "");
        wrong.message += " (" + hint.english() + ")";
        wrong.public_message = hint;
    }
};

}  // namespace

const evaluate::TaskType& function_type() {
    static const Function type;
    return type;
}

}  // namespace judge::task_types
