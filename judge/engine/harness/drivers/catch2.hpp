// Runs a Catch2 suite, through the `main` of Debian's library. It follows events.hpp.
#define CATCH_CONFIG_EXTERNAL_INTERFACES
#include <catch2/catch.hpp>

namespace Catch {
// Their names in version 3.
using Detail::Approx;
namespace Matchers {
using Impl::MatcherBase;
}
}  // namespace Catch

namespace judge_driver {

struct Listener : Catch::TestEventListenerBase {
    using TestEventListenerBase::TestEventListenerBase;

    bool has_crashed = false;

    void testCaseStarting(const Catch::TestCaseInfo& test) override {
        start(test.name, test.name, test.lineInfo.file, static_cast<long>(test.lineInfo.line));
        if (test.okToFail()) emit({"fault", "skip", "it is expected to fail"});
    }

    bool assertionEnded(const Catch::AssertionStats& stats) override {
        const Catch::AssertionResult& result = stats.assertionResult;
        has_crashed = result.getResultType() == Catch::ResultWas::FatalErrorCondition;
        if (result.isOk() || has_crashed) return true;
        std::string words =
            result.getResultType() == Catch::ResultWas::ThrewException ? "" : result.getExpressionInMacro();
        if (result.hasExpandedExpression() && !words.empty())
            words += " with " + result.getExpandedExpression();
        for (const Catch::MessageInfo& info : stats.infoMessages)
            words += (words.empty() ? "" : "\n") + info.message;
        emit({"fault", result.getResultType() == Catch::ResultWas::ThrewException ? "error" : "fail", words});
        return true;
    }

    // After a signal, Catch2 ends the test and the run, and then raises the signal again.

    void testCaseEnded(const Catch::TestCaseStats& stats) override {
        if (has_crashed) return;
        if (stats.totals.assertions.failed > 0) emit({"fault", "fail"});
        end();
    }

    void testRunEnded(const Catch::TestRunStats&) override {
        if (!has_crashed) finish();
    }
};

}  // namespace judge_driver

namespace judge_driver {

/// The suite's own `main`, which the judge has renamed.
int own_main(int, char**) __asm__("judge_own_main") __attribute__((weak));

inline int run_tests() {
    const Catch::ListenerRegistrar<judge_driver::Listener> registrar;
    // A name cannot always be written on Catch2's command line, so the tests are chosen in its registry.
    auto& tests = const_cast<std::vector<Catch::TestCase>&>(
        Catch::getRegistryHub().getTestCaseRegistry().getAllTests());
    std::vector<Catch::TestCase> kept;
    for (Catch::TestCase& test : tests) {
        if (test.isHidden() && !judge_driver::request().runs_skipped) {
            judge_driver::emit(
                {"skipped", test.name, test.name, test.lineInfo.file, std::to_string(test.lineInfo.line)});
        } else if (judge_driver::request().done.count(test.name) == 0) {
            test.properties = static_cast<Catch::TestCaseInfo::SpecialProperties>(
                test.properties & ~Catch::TestCaseInfo::IsHidden);
            kept.push_back(test);
        }
    }
    tests.swap(kept);
    const char* options[] = {"tests", "--out", "/dev/null", nullptr};
    return __real_main(3, const_cast<char**>(options));
}

/// As much of Catch2's as a `main` that only sets things up needs.
struct Session {
    int applyCommandLine(int, const char* const*) { return 0; }
    int run(int = 0, const char* const* = nullptr) { return run_tests(); }
};

}  // namespace judge_driver

namespace Catch {
using judge_driver::Session;
}

extern "C" __attribute__((weak)) int __wrap_main(int count, char** arguments) {
    return judge_driver::own_main != nullptr ? judge_driver::own_main(count, arguments)
                                             : judge_driver::run_tests();
}
