#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/harness/calls.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/harness/records.hpp"
#include "judge/engine/harness/value.hpp"
#include "judge/engine/task_types/class/call_lines.hpp"
#include "judge/engine/task_types/function/parameters.hpp"

namespace judge::task_types {
namespace {

using harness::Syntax;

const ClassInterface& interface_of(const Problem& problem) {
    return std::any_cast<const ClassInterface&>(problem.type_settings);
}

Strings names_in(const ClassInterface& interface, const Strings& defined = {}) {
    std::set<std::string> names;
    for (const Method& method : interface.methods)
        names.insert({method.name, c_function_for(interface, method, defined)});
    return {names.begin(), names.end()};
}

/// The submission defines a class. A test is a sequence of calls on one object of it.
class Class final : public harness::LibraryType {
    std::string_view keys() const override { return "class"; }
    bool applies_to(const Problem& problem) const override {
        return problem.type_settings.type() == typeid(ClassInterface);
    }
    Capabilities capabilities() const override {
        return {.name = "class problems", .runs_new_input = true, .tests_are_code = true};
    }

    void read(formats::Reader& reader, const formats::Node& root, Problem& problem) const override {
        const ClassBlock block = read_class(reader, *root.find("class"), nullptr);
        problem.type_settings = block.interface;
        problem.input = block.input;
        formats::refuse_keys(reader, root, "input checker interactor passes files", "a class problem");
        std::vector syntaxes{Syntax::python, Syntax::java, Syntax::cpp, Syntax::javascript};
        const bool may_raise = std::ranges::any_of(block.interface.methods, &Method::may_raise);
        if (!may_raise) syntaxes.push_back(Syntax::c);
        harness::allow_only(reader, root, problem, syntaxes,
                            may_raise ? "a class that raises is for Python, Java, C++ and JavaScript"
                                      : "a class is for Python, Java, C++, C and JavaScript");
    }

    std::shared_ptr<const InputSyntax> narrow_input(formats::Reader& reader, const formats::Node& root,
                                                    const formats::Node& where) const override {
        return read_class(reader, *root.find("class"), &where).input;
    }

    Comparison comparison(const Problem& /*problem*/,
                          const std::optional<Comparison>& stated) const override {
        return {.mode = Comparison::Mode::json, .tolerance = stated ? stated->tolerance : std::nullopt};
    }

    void write(const evaluate::PreparedProblem& prepared, const evaluate::Export& out) const override {
        YAML::Node block = out.yaml["class"];
        for (const Method& method : interface_of(prepared.problem).methods) {
            const bool is_constructor = !block["name"];
            if (is_constructor) block["name"] = method.name;
            YAML::Node entry = is_constructor ? block : block["methods"][method.name];
            for (std::size_t i = 0; i < method.parameters.size(); ++i)
                entry[is_constructor ? "constructor" : "parameters"][i][method.parameter_names[i]] =
                    to_string(method.parameters[i]);
            if (!is_constructor) entry["returns"] = to_string(method.result);
            if (method.may_raise) entry["raises"] = true;
        }
    }

    harness::SourceFiles starter_code(const Problem& problem, const Language& language) const override {
        return {starter_file(interface_of(problem), language)};
    }

    Strings names_supplied(const Problem& problem, const toolchain::SourceFile& file,
                           const Language& language) const override {
        const ClassInterface& interface = interface_of(problem);
        const Strings defined = harness::names_defined(file.bytes, language);
        const std::string name = harness::syntax_of(language) == Syntax::c
                                     ? c_function_for(interface, interface.methods[0], defined)
                                     : interface.name();
        return contains(defined, name) ? Strings{name} : Strings();
    }

    evaluate::TestText describe(const Problem& problem, const evaluate::TestData& test,
                                const Language* language, Bytes max) const override {
        const JsonLines calls = json_lines(test.input.read());
        const JsonLines answers = answer_lines(test.answer.read(), calls.size());
        const bool is_known = language != nullptr && harness::syntax_of(*language) != Syntax::other;
        const ShownCalls shown{
            interface_of(problem), calls, is_known ? *language : harness::default_language(problem), {}};
        std::string results;
        for (std::size_t index = 0; index < answers.size() && results.size() < max.count; ++index)
            results += answers[index].is_null() ? "" : shown.result(index, answers[index]);
        return {std::string(clip(shown.code(calls.size()), max.count)),
                std::string(clip(results, max.count))};
    }

    toolchain::Build build(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                           const toolchain::Sources& sources) const override {
        if (sources.language == nullptr) return {.messages = sources.defect};
        const Language& language = *sources.language;
        if (harness::syntax_of(language) == Syntax::other)
            return {.messages = tr("{1} is not allowed here; use {2}", language.title,
                                   join(prepared.problem.allowed_languages, ", "))};
        const ClassInterface& interface = interface_of(prepared.problem);
        Strings defined;
        for (const toolchain::SourceFile& file : sources.files)
            harness::add_names(defined, harness::names_defined(file.bytes, language));
        harness::Assembly assembly = harness::assemble_for_calls(
            sources,
            {.used = names_in(interface, defined), .included = harness::included_files(prepared, language)});
        if (language.is_interpreted) return harness::build_interpreted(toolchain, assembly, language);
        for (const char* name : language.has_java_layout
                                    ? std::vector{"JudgeCalls.java", "toolchain/languages/JudgeDriver.java"}
                                    : std::vector{"toolchain/languages/driver_io.c",
                                                  "toolchain/languages/driver.h", "arguments.hpp"}) {
            const toolchain::SourceFile& file = assembly.support.emplace_back(harness::driver_file(name));
            if (harness::is_source_file(file, language)) assembly.layout.compiled.push_back(file.name);
        }
        if (!language.has_java_layout) {
            assembly.tests = {{".judge/tests.c", native_driver(interface, language, defined)}};
            return harness::build_what_compiles(toolchain, std::move(assembly)).build;
        }
        std::string package;
        for (const toolchain::SourceFile& file : assembly.submission) {
            if (!names_supplied(prepared.problem, file, language).empty())
                package = harness::package_of(file.bytes);
        }
        assembly.layout.main_class = "judge.driver.JudgeCalls";
        assembly.language.program.run.push_back((package.empty() ? "" : package + ".") + interface.name());
        return harness::build_whole(toolchain, assembly);
    }

    evaluate::Pass run(const toolchain::Program& program, const evaluate::PreparedProblem& prepared,
                       const evaluate::PassRequest& request) const override {
        const ClassInterface& interface = interface_of(prepared.problem);
        JsonLines calls = json_lines(request.call.input.read());
        if (const std::string fault = fault_in(interface, calls); !fault.empty())
            return {.failure = Outcome{.verdict = Verdict::JE, .message = "it was not run: " + fault}};
        for (nlohmann::json& call : calls) {
            const Method& method = *interface.find(call[0].get<std::string>());
            for (std::size_t index = 1; index < call.size(); ++index)
                call[index] = as_declared(call[index], method.parameters[index - 1]);
        }
        evaluate::PassRequest tidy = request;
        tidy.call.input = store::Blob(as_lines(calls));
        tidy.call.arguments.clear();
        tidy.call.environment.push_back(fmt::format("JUDGE_TEST={}", calls.size()));
        evaluate::Pass pass = TaskType::run(program, prepared, tidy);
        // A call that is never made, or that the class has no method for, is no answer of the reference's
        // either.
        const harness::Replies all =
            harness::read_replies(pass.ran.output.read_at({}, pass.ran.output.size()), program.language());
        const Strings used = names_in(interface, program.identifiers());
        const auto is_missing = [&](const harness::Reply& reply) {
            return reply.left_out ||
                   (!reply.raises.empty() && reply.trace.empty() &&
                    !harness::explain_missing_name(reply.exception(), used, program.identifiers()).empty());
        };
        const auto missing = std::ranges::find_if(all.replies, is_missing);
        const bool has_ended =
            all.replies.size() >= calls.size() || (all.replies.size() == 1 && !all.replies[0].raises.empty());
        if (missing != all.replies.end() || (!has_ended && !pass.failure))
            pass.failure = harness::failure_to_return(missing != all.replies.end() ? &*missing : nullptr,
                                                      pass, program, used);
        return pass;
    }

    std::string take_answer(const Problem& problem, evaluate::TestData& test) const override {
        const JsonLines calls = json_lines(test.input.read());
        const std::vector<harness::Reply> replies = harness::read_replies(test.answer.read(), {}).replies;
        const std::string input = test.input.read();
        const std::vector<std::string_view> lines = split(trim(input), '\n');
        std::string kept;
        std::string refusal;
        JsonLines answers;
        for (std::size_t index = 0; index < std::min(calls.size(), replies.size()); ++index) {
            const Method& method = *interface_of(problem).find(calls[index][0].get<std::string>());
            if (replies[index].raises.empty() || method.may_raise) {
                kept.append(lines[index]) += '\n';
                answers.push_back(answer_from(replies[index], method));
            } else if (refusal.empty()) {
                refusal =
                    fmt::format("throws on call {}, {}, and {} does not say 'raises: true': {}", index + 1,
                                lines[index], method.name, printable_line(replies[index].exception()));
            }
        }
        if (!refusal.empty()) test.input = store::Blob(answers.size() > 1 ? kept : "");
        test.answer = store::Blob(as_lines(answers));
        return refusal;
    }

    void complete(evaluate::PreparedProblem& prepared,
                  const evaluate::Authoring& /*authoring*/) const override {
        for (std::size_t index = 0; index < prepared.data.size(); ++index) {
            const TestSpec& spec = prepared.problem.tests[index];
            const JsonLines calls = json_lines(prepared.data[index].input.read());
            const JsonLines answers = answer_lines(prepared.data[index].answer.read(), calls.size());
            std::string fault = fault_in(interface_of(prepared.problem), calls);
            if (fault.empty() && (answers.size() != calls.size() ||
                                  std::ranges::any_of(answers, &nlohmann::json::is_discarded)))
                fault = "its output should have one JSON value for each call";
            for (const nlohmann::json& answer : answers) {
                if (const std::string part =
                        fault.empty() && answer != raising() ? harness::incomparable_part(answer, {}) : "";
                    !part.empty())
                    fault = "its answer holds a " + part + ", which is not plain data";
            }
            if (!fault.empty())
                throw UserError(
                    spec.location, "in test " + prepared.problem.label_of(spec) + ", " + fault,
                    "write one call a line, like [\"push\", 7], and one value a line, with null for none");
        }
    }

    Diagnostics review(const evaluate::PreparedProblem& prepared) const override {
        const ClassInterface& interface = interface_of(prepared.problem);
        std::set<std::string> called;
        std::map<std::string, std::string> unfit;
        for (const evaluate::TestData& test : prepared.data) {
            const JsonLines calls = json_lines(test.input.read());
            const JsonLines answers = answer_lines(test.answer.read(), calls.size());
            for (std::size_t index = 0; index < calls.size(); ++index) {
                const Method& method =
                    *interface.find(*called.insert(calls[index][0].get<std::string>()).first);
                if (method.returns_value() && answers[index] != raising() &&
                    !has_type(answers[index], method.result) && method.result.rank < 2)
                    unfit.emplace(method.name, answers[index].dump());
            }
        }
        Diagnostics warnings;
        for (const Method& method : interface.methods) {
            if (!called.contains(method.name))
                warnings.push_back(
                    {{prepared.problem.path},
                     "no test calls " + in_quotes(method.name),
                     "a call on which the reference throws is left out; see whether it always does",
                     Severity::warning});
            if (unfit.contains(method.name))
                warnings.push_back(
                    {{prepared.problem.path},
                     "an answer of " + in_quotes(method.name) + " is " + in_quotes(unfit[method.name]) +
                         ", which is no " + to_string(method.result),
                     "students in Java, C++ or C cannot return that; fix the reference, or 'returns'",
                     Severity::warning});
        }
        return warnings;
    }

    std::optional<Outcome> judge(const toolchain::Program& program, const Problem& problem,
                                 const evaluate::TestData& test, const evaluate::Pass& pass) const override {
        if (pass.failure && pass.failure->verdict == Verdict::JE) return pass.failure;
        const ClassInterface& interface = interface_of(problem);
        const JsonLines calls = json_lines(test.input.read());
        const JsonLines answers = answer_lines(test.answer.read(), calls.size());
        const harness::Replies all =
            harness::read_replies(pass.ran.output.read_at({}, pass.ran.output.size()), program.language());
        const harness::Equality equality{problem.comparison.tolerance.value_or(harness::Equality().tolerance),
                                         true, true};
        const Strings used = names_in(interface, program.identifiers());
        const ShownCalls shown{interface, calls, program.language(), program.identifiers()};
        std::string printed;
        for (std::size_t index = 0; index < calls.size(); ++index) {
            const harness::Reply* reply = index < all.replies.size() ? &all.replies[index] : nullptr;
            printed += reply != nullptr ? reply->printed : all.printed;
            const bool has_returned = reply != nullptr && !reply->left_out && reply->raises.empty();
            const nlohmann::json found =
                has_returned ? answer_from(*reply, *interface.find(calls[index][0].get<std::string>()))
                             : nullptr;
            const bool has_raised =
                reply != nullptr && !reply->raises.empty() &&
                harness::explain_missing_name(reply->exception(), used, program.identifiers()).empty();
            if (answers[index] == raising()
                    ? has_raised
                    : has_returned && harness::are_equal(answers[index], found, equality))
                continue;

            Outcome outcome =
                has_returned ? evaluate::failure(Verdict::WA, answers[index] == raising()
                                                                  ? tr("it should have thrown an exception")
                                                                  : tr("it returned another value"))
                             : harness::failure_to_return(reply, pass, program, used);
            if (has_returned)
                outcome.message =
                    fmt::format("expected {}, but it returned {}", clip(shown.value(answers[index]), 100),
                                clip(shown.value(found), 100));
            outcome.message = printable_line(
                fmt::format("call {}, {}: {}", index + 1, clip(shown.call(index), 100), outcome.message));
            outcome.transcript = Transcript{
                .input = evaluate::last_part(shown.code(index + 1)),
                .expected =
                    answers[index].is_null() ? "" : evaluate::last_part(shown.result(index, answers[index])),
                .found = has_returned ? evaluate::last_part(shown.result(index, found)) : "",
                .errors = outcome.transcript ? outcome.transcript->errors
                                             : evaluate::last_part(pass.ran.result.errors),
                .printed = evaluate::last_part(printed)};
            return outcome;
        }
        Outcome outcome = pass.failure.value_or(Outcome());
        if (pass.failure)
            outcome.transcript = Transcript{.input = evaluate::last_part(shown.code(calls.size()))};
        return outcome;
    }
};

}  // namespace

const evaluate::TaskType& class_type() {
    static const Class type;
    return type;
}

}  // namespace judge::task_types
