#include "judge/engine/task_types/code/answers.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/harness/value.hpp"
#include "judge/engine/task_types/code/code_program.hpp"
#include "judge/engine/task_types/code/expectation.hpp"

namespace judge::task_types {
namespace {

using harness::Syntax;

class AnswerMaker {
public:
    AnswerMaker(evaluate::PreparedProblem& prepared, const evaluate::Authoring& authoring)
        : prepared_(prepared),
          problem_(prepared.problem),
          authoring_(authoring),
          executor_(authoring.toolchain.executor()) {
        if (authoring.reference && authoring.reference->language == nullptr)
            fail_reference(authoring.reference->defect);
        syntax_ = authoring.reference ? harness::syntax_of(*authoring.reference->language)
                                      : code_settings_of(problem_).syntax;
        for (const evaluate::TestData& data : prepared.data) {
            const CodeTest& test = tests_.emplace_back(code_test_of(data.settings));
            Expected& expected = expected_.emplace_back(test.answer ? Expected::from_json(*test.answer)
                                                                    : Expected{.raises = test.raises});
            if (test.returns) expected.value = nlohmann::json::parse(*test.returns);
            if (test.states_output) expected.output = data.answer.read();
        }
    }

    void run() {
        for (const Syntax syntax : {Syntax::python, Syntax::java, Syntax::cpp, Syntax::c, Syntax::javascript})
            evaluate_equals(syntax);
        if (authoring_.reference) ask_reference();
        if (!authoring_.reference && authoring_.is_thorough && syntax_) check_without_submission();
        for (std::size_t index = 0; index < tests_.size(); ++index)
            prepared_.data[index].answer = executor_.store().take(expected_[index].to_json());
    }

private:
    [[noreturn]] void fail_reference(const UserMessage& why) const {
        throw UserError(problem_.reference->location,
                        problem_.reference->name + " does not compile\n" + excerpt(why.english(), 20),
                        "fix it");
    }

    /// Reports every test that is at fault, in their order.
    void for_each(const std::vector<Snippet>& snippets,
                  const std::function<void(const Snippet&)>& job) const {
        std::vector<Diagnostics> faults(snippets.size());
        executor_.for_each(snippets.size(), [&](std::size_t index) {
            try {
                job(snippets[index]);
            } catch (const UserError& error) {
                faults[index] = error.diagnostics();
            }
        });
        Diagnostics all;
        for (const Diagnostics& some : faults) {
            if (all.size() < 10) all.insert(all.end(), some.begin(), some.end());
        }
        if (!all.empty()) throw UserError(std::move(all));
    }

    /// Through the cache. What `decides` the answer is run twice, and has to come out the same.
    evaluate::Pass run_snippet(const toolchain::Program& program, const Snippet& snippet,
                               bool decides) const {
        const evaluate::TestData test =
            evaluate::with_included_files(prepared_, program.language(), prepared_.data[snippet.number]);
        const sandbox::Limits limits = evaluate::generous_limits_for(authoring_.limits, program.language());
        toolchain::Program::Call call{.limits = limits,
                                      .input = test.input,
                                      .arguments = test.settings.arguments,
                                      .likely_memory = 512_MiB,
                                      .given = test.files};
        select_snippet(snippet, program.language(), call);
        const Digest key = key_of("code answer", program.key(), snippet.number, snippet.code,
                                  test.input.digest(), call.arguments, call.given);
        if (const auto known = executor_.reuses_results() && !authoring_.is_thorough
                                   ? executor_.load_blob(key)
                                   : std::nullopt)
            return {{.output = known->open()}};
        evaluate::Pass pass = evaluate::run_alone(program, problem_, {call, {}, limits, test});
        if (pass.failure) return pass;
        const store::Blob output = executor_.store().take(pass.ran.output);
        const auto said = [&](const store::Blob& blob) {
            const harness::Replies all = harness::read_replies(blob.read(), program.language());
            return all.replies.empty()
                       ? ""
                       : all.replies[0].printed +
                             harness::show_value(all.replies[0].value.value_or(nullptr), Syntax::python);
        };
        if (decides && said(executor_.store().take(program.run(call).output)) != said(output))
            throw UserError(problem_.tests[snippet.number].location,
                            "this test's answer comes out otherwise on a second run",
                            "keep the clock, chance and addresses out of it");
        executor_.save_blob(key, output);
        return pass;
    }

    /// Throws unless the run returned or raised.
    harness::Reply reply_of(const toolchain::Program& program, const Snippet& snippet,
                            const evaluate::Pass& pass, const std::string& who, bool may_raise) const {
        const Location& location = problem_.tests[snippet.number].location;
        const harness::Replies all = replies_to(pass, program.language(), location);
        const harness::Reply* reply = all.replies.empty() || pass.failure ? nullptr : all.replies.data();
        if (reply != nullptr && !reply->left_out && (may_raise || reply->raises.empty())) return *reply;
        const Outcome failure = harness::failure_to_return(
            reply, pass, program, harness::names_used(snippet.code, program.language()));
        if (failure.verdict == Verdict::JE) throw HostError(failure.message);
        throw UserError(location, who + " fails: " + failure.message,
                        reply != nullptr && !reply->raises.empty()
                            ? "fix it; if the test should raise that, say so with 'raises'"
                            : "fix it");
    }

    void require_comparable(const nlohmann::json& value, const Strings& own_classes,
                            std::size_t number) const {
        if (const std::string part = harness::incomparable_part(value, own_classes); !part.empty())
            throw UserError(
                problem_.tests[number].location,
                "this test's value holds a " + in_quotes(part) + ", which cannot be compared as data",
                "end the test with plain data, such as a field, a list or a text");
    }

    void evaluate_equals(Syntax syntax) {
        std::vector<Snippet> snippets;
        for (const CodeTest& test : tests_) {
            if (test.equals.entries.empty()) continue;
            const Syntax usual = syntax_.value_or(Syntax::python);
            if ((test.equals.in(usual) != nullptr ? usual : test.equals.entries[0].syntax) != syntax)
                continue;
            // At the start of a statement, a brace would open a block.
            snippets.push_back({test.number, "(" + std::string(trim(*test.equals.in(syntax))) + "\n)", true});
            if (!harness::language_with(problem_, syntax).is_interpreted)
                snippets.back().code = *test.equals.in(syntax);
        }
        if (snippets.empty()) return;
        const toolchain::Sources nothing{&harness::language_with(problem_, syntax)};
        const toolchain::Build build = CodeBuilder(authoring_.toolchain, prepared_, nothing).build(snippets);
        if (!build.program)
            throw UserError({problem_.path},
                            "the values under 'equals' do not compile without a submission\n" +
                                excerpt(build.messages.english(), 20),
                            "fix the prelude");
        for_each(snippets, [&](const Snippet& snippet) {
            const harness::Reply reply = reply_of(
                *build.program, snippet, run_snippet(*build.program, snippet, true),
                "'equals', which runs as " + nothing.language->title + " without the submission,", false);
            require_comparable(reply.value.value_or(nullptr), {}, snippet.number);
            expected_[snippet.number].value = reply.value.value_or(nullptr);
            expected_[snippet.number].syntax = syntax;
        });
    }

    std::vector<Snippet> all_snippets() const {
        std::vector<Snippet> snippets;
        for (const CodeTest& test : tests_) {
            if (test.code.in(*syntax_) == nullptr)
                throw UserError(problem_.tests[test.number].location,
                                "this test has no code in the reference's language",
                                "add some, or use another reference");
            snippets.push_back(snippet_of(test, *syntax_));
        }
        return snippets;
    }

    void ask_reference() {
        const toolchain::Sources& reference = *authoring_.reference;
        if (syntax_ == Syntax::other)
            fail_reference(std::string("code is for Python, Java, C++, C and JavaScript"));
        const std::vector<Snippet> snippets = all_snippets();
        const toolchain::Build build =
            CodeBuilder(authoring_.toolchain, prepared_, reference).build(snippets);
        if (!build.program) fail_reference(build.messages);
        Strings own_classes;
        std::string text;
        for (const toolchain::SourceFile& file : reference.files) {
            harness::add_names(own_classes, harness::names_defined(file.bytes, *reference.language));
            text += file.bytes;
        }
        const std::string who = "the reference " + problem_.reference->name;
        for_each(snippets, [&](const Snippet& snippet) {
            const CodeTest& test = tests_[snippet.number];
            Expected& expected = expected_[snippet.number];
            const bool is_open = !expected.value && expected.raises.entries.empty() && !test.answer;
            const evaluate::Pass pass = run_snippet(*build.program, snippet, is_open);
            harness::Reply reply = reply_of(*build.program, snippet, pass, "on this test, " + who, true);
            if (is_open && !reply.raises.empty()) {
                // One that the reference does not name is more likely its bug than its answer.
                const std::string name = reply.raises[0].substr(reply.raises[0].find_last_of(':') + 1);
                if (!contains(text, name))
                    reply_of(*build.program, snippet, pass, "on this test, " + who, false);
                expected.raises.entries.push_back({*syntax_, reply.raises[0]});
            } else if (is_open) {
                take_result(reply, expected);
                if (expected.value) require_comparable(*expected.value, own_classes, snippet.number);
            }
            const Outcome outcome =
                judge_code(*build.program, problem_, prepared_.data[snippet.number], expected, pass);
            if (outcome.verdict != Verdict::AC)
                throw UserError(problem_.tests[snippet.number].location,
                                who + " fails this test: " + outcome.message,
                                "fix whichever of the two is wrong");
        });
    }

    /// Python's None is a value where the test prints nothing, and otherwise the mark of a function that
    /// prints.
    void take_result(const harness::Reply& reply, Expected& expected) const {
        const bool has_value =
            reply.value && (!reply.value->is_null() || (reply.printed.empty() && !expected.output));
        if (has_value) std::tie(expected.value, expected.syntax) = std::pair(reply.value, *syntax_);
        if (!has_value && !expected.output) expected.output = reply.printed;
    }

    void check_without_submission() const {
        const toolchain::Sources nothing{&harness::language_with(problem_, *syntax_)};
        const CodeBuilder builder(authoring_.toolchain, prepared_, nothing);
        if (!nothing.language->is_interpreted) return builder.check(all_snippets());
        const toolchain::Build build = builder.build({});
        for_each(all_snippets(), [&](const Snippet& snippet) {
            replies_to(run_snippet(*build.program, snippet, false), *nothing.language,
                       problem_.tests[snippet.number].location);
        });
    }

    evaluate::PreparedProblem& prepared_;
    const Problem& problem_;
    const evaluate::Authoring& authoring_;
    exec::Executor& executor_;
    std::optional<Syntax> syntax_;
    std::vector<CodeTest> tests_;
    std::vector<Expected> expected_;
};

}  // namespace

void make_code_answers(evaluate::PreparedProblem& prepared, const evaluate::Authoring& authoring) {
    AnswerMaker(prepared, authoring).run();
}

}  // namespace judge::task_types
