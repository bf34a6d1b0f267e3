// Runs a GoogleTest suite, through its own `main` if it has one. It follows events.hpp.
#include <gtest/gtest.h>

namespace judge_driver {

class Listener : public testing::EmptyTestEventListener {
    /// Without the prefix of an instantiation, or the number of a type.
    static std::string group_of(std::string suite, bool is_typed) {
        if (is_typed) suite.erase(suite.rfind('/'));
        return suite.substr(suite.rfind('/') + 1) + ".";
    }

    static std::string name_of(const testing::TestInfo& test) {
        return std::string(test.test_suite_name()) + "." + test.name();
    }

    static std::string id_of(const testing::TestInfo& test) {
        const std::string name = test.name();
        const std::string family =
            group_of(test.test_suite_name(), test.type_param() != nullptr) + name.substr(0, name.find('/'));
        return family == name_of(test) ? family : family + "\t" + name_of(test);
    }

    void OnTestIterationStart(const testing::UnitTest& all, int) override {
        for (int i = 0; i < all.total_test_suite_count(); ++i) {
            for (int j = 0; j < all.GetTestSuite(i)->total_test_count(); ++j) {
                const testing::TestInfo& test = *all.GetTestSuite(i)->GetTestInfo(j);
                if (!test.should_run() && name_of(test).find("DISABLED_") != std::string::npos &&
                    !request().runs_skipped)
                    emit({"skipped", id_of(test), name_of(test), test.file(), std::to_string(test.line())});
            }
        }
    }

    void OnTestSuiteStart(const testing::TestSuite& suite) override {
        emit({"enter", group_of(suite.name(), suite.type_param() != nullptr)});
    }
    void OnTestStart(const testing::TestInfo& test) override {
        start(id_of(test), name_of(test), test.file(), test.line());
    }

    void OnTestPartResult(const testing::TestPartResult& part) override {
        const bool has_thrown = part.file_name() == nullptr;
        if (!part.passed())
            emit({"fault", part.skipped() ? "skip" : has_thrown ? "error" : "fail", part.summary()});
    }

    void OnTestEnd(const testing::TestInfo& test) override {
        if (!test.result()->Passed()) emit({"fault", test.result()->Skipped() ? "skip" : "fail"});
        end();
    }

    void OnTestProgramEnd(const testing::UnitTest&) override { finish(); }
};

}  // namespace judge_driver

extern "C" int __real_mkstemp(char*);

/// GoogleTest captures output in /tmp, whatever TMPDIR says, and the sandbox has no /tmp.
extern "C" __attribute__((weak)) int __wrap_mkstemp(char* path) {
    if (std::string(path).rfind("/tmp/", 0) == 0) std::string("././/").copy(path, 5);
    return __real_mkstemp(path);
}

extern "C" __attribute__((weak)) int __wrap_main(int count, char** arguments) {
    std::string filter = "-GoogleTestVerification.*";
    for (const std::string& id : judge_driver::request().done) {
        const std::string group = id.substr(0, id.size() - 1);
        filter +=
            ":" + (id.back() == '.' ? id + "*:*/" + id + "*:" + group + "/*" : id.substr(id.find('\t') + 1));
    }
    testing::GTEST_FLAG(filter) = filter;
    testing::GTEST_FLAG(also_run_disabled_tests) = judge_driver::request().runs_skipped;
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new judge_driver::Listener);
    return __real_main(count, arguments);
}
