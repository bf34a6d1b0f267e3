#include <yaml-cpp/yaml.h>

#include <algorithm>
#include "judge/common/base/printable.hpp"

#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/task_types/code/answers.hpp"
#include "judge/engine/task_types/code/code_program.hpp"
#include "judge/engine/task_types/code/expectation.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::task_types {
namespace {

using harness::Syntax;

/// Each test is code that calls the submission. Its value is compared outside the sandbox.
class Code final : public harness::LibraryType {
    std::string_view keys() const override { return "prelude module"; }
    std::string_view test_keys() const override { return "code returns equals raises answer"; }
    bool applies_to(const Problem& problem) const override {
        return problem.type_settings.type() == typeid(CodeSettings);
    }
    Capabilities capabilities() const override {
        return {.name = "tests that are code", .tests_are_code = true};
    }
    bool has_own_answers() const override { return true; }
    bool makes_answers(const Problem& /*problem*/) const override { return false; }

    const formats::Node* find_own_key(const formats::Node& root) const override {
        const formats::Node* code = find_code_key(root);
        return code != nullptr ? code : TaskType::find_own_key(root);
    }

    void read(formats::Reader& reader, const formats::Node& root, Problem& problem) const override {
        read_code_settings(reader, root, problem);
    }
    void read_test(formats::Reader& reader, const formats::Node& node, const Problem& problem,
                   TestSpec& test) const override {
        read_code_test(reader, node, problem, test);
    }
    void finish_reading(formats::Reader& reader, const formats::Node& root, Problem& problem) const override {
        finish_code_tests(reader, root, problem);
    }
    void complete(evaluate::PreparedProblem& prepared, const evaluate::Authoring& authoring) const override {
        make_code_answers(prepared, authoring);
    }

    void write(const evaluate::PreparedProblem& prepared, const evaluate::Export& out) const override {
        const CodeSettings& settings = code_settings_of(prepared.problem);
        if (!settings.module.empty()) out.yaml["module"] = settings.module;
        for (const auto& [syntax, file] : settings.preludes) {
            const std::string& language = harness::language_with(prepared.problem, syntax).name;
            out.add_file("prelude/" + language + "/" + file.name, file.bytes);
            out.yaml["prelude"][language] = "prelude/" + language + "/" + file.name;
        }
    }

    void write_test(const Problem& problem, const evaluate::TestData& test, YAML::Node& yaml) const override {
        for (const PerLanguage::Entry& entry : code_test_of(test.settings).code.entries)
            (entry.syntax == Syntax::other
                 ? yaml["code"]
                 : yaml["code"][harness::language_with(problem, entry.syntax).name]) = entry.text;
        yaml["answer"] = test.answer.read();
    }

    evaluate::TestText describe(const Problem& problem, const evaluate::TestData& test,
                                const Language* language, Bytes max) const override {
        const Syntax syntax =
            harness::syntax_of(language != nullptr ? *language : harness::default_language(problem));
        return {shown_code(test, syntax, max),
                std::string(clip(Expected::from_json(test.answer.read()).shown(syntax), max.count))};
    }

    Strings names_supplied(const Problem& problem, const toolchain::SourceFile& file,
                           const Language& language) const override {
        if (harness::syntax_of(language) == Syntax::other) return {};
        Strings supplied;
        std::ranges::set_intersection(harness::names_defined(file.bytes, language),
                                      names_used_by(problem, language), std::back_inserter(supplied));
        return supplied;
    }

    evaluate::SourceContext context_of(toolchain::Toolchain& toolchain,
                                       const evaluate::PreparedProblem& prepared,
                                       const toolchain::Sources& sources,
                                       const Result& result) const override {
        evaluate::SourceContext context = TaskType::context_of(toolchain, prepared, sources, result);
        const auto& preludes = code_settings_of(prepared.problem).preludes;
        if (const auto own = preludes.find(harness::syntax_of(*sources.language)); own != preludes.end())
            context.prelude = context.files.emplace_back(own->second).name;
        return context;
    }

    TestRunner start(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                     const toolchain::Sources& sources, Result& result) const override {
        const Problem& problem = prepared.problem;
        if (!admits_language(problem, sources, result)) return nullptr;
        if (sources.language == nullptr) return TaskType::start(toolchain, prepared, sources, result);
        // A program can read itself, so the one whose output students see holds no hidden test.
        std::array<std::vector<Snippet>, 2> snippets;
        const auto part_of = [&problem, is_compiled = !sources.language->is_interpreted](std::size_t index) {
            return is_compiled && !problem.tests[index].is_visible ? 1 : 0;
        };
        for (std::size_t index = 0; index < problem.tests.size(); ++index)
            snippets.at(part_of(index))
                .push_back(snippet_of(code_test_of(problem.tests[index].settings),
                                      harness::syntax_of(*sources.language)));
        const CodeBuilder builder(toolchain, prepared, sources);
        std::array<toolchain::Build, 2> builds;
        toolchain.executor().for_each(2, [&](std::size_t part) {
            if (!snippets.at(part).empty()) builds.at(part) = builder.build(snippets.at(part));
        });
        builds[1].warnings = {};
        if (snippets[0].empty()) builds[0] = builds[1].program ? builds[1] : builder.build({});
        if (!admits_build(problem, sources, builds[0], result)) return nullptr;
        return [&prepared, builds, part_of, own = builder.names_at_hand()](std::size_t index) {
            const toolchain::Build& build = builds.at(part_of(index));
            if (!build.program)
                return harness::failure_for_error(Verdict::CE, harness::first_error_in(build.raw_messages),
                                                  {}, {});
            Outcome outcome = evaluate::run_test_at(*build.program, prepared, index);
            if (outcome.verdict != Verdict::AC) return outcome;
            // The language's own `max` must not pass a test of the student's.
            const Language& language = build.program->language();
            const std::string code =
                snippet_of(code_test_of(prepared.data[index].settings), harness::syntax_of(language)).code;
            const Strings used = harness::names_used(code, language);
            const auto is_own = [&](const SourceToken& token) {
                return std::ranges::binary_search(own, token.text);
            };
            return used.empty() || std::ranges::any_of(tokenize(code, language), is_own)
                       ? outcome
                       : evaluate::failure(Verdict::WA, tr("the submission defines nothing that this test "
                                                           "uses; the library's own does not count"));
        };
    }

    evaluate::Pass run(const toolchain::Program& program, const evaluate::PreparedProblem& prepared,
                       const evaluate::PassRequest& request) const override {
        evaluate::PassRequest own = request;
        select_snippet(
            snippet_of(code_test_of(request.test.settings), harness::syntax_of(program.language())),
            program.language(), own.call);
        return TaskType::run(program, prepared, own);
    }

    std::optional<Outcome> judge(const toolchain::Program& program, const Problem& problem,
                                 const evaluate::TestData& test, const evaluate::Pass& pass) const override {
        return judge_code(program, problem, test, Expected::from_json(test.answer.read()), pass);
    }
};

}  // namespace

const evaluate::TaskType& code_type() {
    static const Code type;
    return type;
}

}  // namespace judge::task_types
