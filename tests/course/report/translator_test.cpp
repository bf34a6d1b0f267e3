#include "judge/course/report/translator.hpp"

#include <gmock/gmock.h>

#include <csignal>

#include "judge/common/base/encoding.hpp"
#include "judge/course/report/feedback_page.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/problem/compare/compare.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::report {
namespace {

using sandbox::ExceededLimit;

TEST(Korean, EveryMessageForAHiddenTestIsTranslated) {
    std::vector<UserMessage> messages;
    for (const ExceededLimit limit : {ExceededLimit::wall, ExceededLimit::memory, ExceededLimit::output,
                                      ExceededLimit::scratch, ExceededLimit::processes}) {
        messages.push_back(evaluate::decide({.exceeded = limit}, {}, {})->public_message);
    }
    for (const int signal : {0, SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGILL, SIGTRAP, SIGUSR1})
        messages.push_back(evaluate::decide({.exit_code = 1, .signal = signal}, {}, {})->public_message);
    messages.push_back(evaluate::decide({.cpu = 9s}, {}, {})->public_message);
    for (const char* output : {"", "a b", "AB", "A B", "x? ab"})
        messages.push_back(compare::compare({}, "ab", output)->hint);
    for (int verdict = 0; verdict < 8; ++verdict)
        messages.emplace_back(in_words(static_cast<Verdict>(verdict)));
    for (const UserMessage& message : messages)
        EXPECT_FALSE(is_ascii(Translator("ko")(message))) << message.id;
}

TEST(Korean, ValuesKeepTheirPlaces) {
    EXPECT_THAT(Translator("ko").score_notes({.earned = 30, .lateness = {.days = 2, .penalty = 0.2}}),
                testing::ElementsAre("2일 지각: 테스트 점수 30점에서 20% 감점"));
}

TEST(Korean, WhatIsQuotedStaysAsItIs) {
    const std::string quoted =
        "a.c:3:5: error: 'days' undeclared\n    3 |     x = 2 days\nhidden\n2 days late";
    UserMessage message = tr("the function should be: {1}", "int f()");
    message.add_line(quoted);
    EXPECT_EQ(Translator("ko")(message), "함수는 다음과 같은 형태여야 합니다: int f()\n" + quoted);
    EXPECT_EQ(Translator("ko")("this problem forbids {1}", "hidden"),
              "이 문제에서는 다음을 쓸 수 없습니다: hidden");
}

TEST(Korean, EveryLanguagesAdviceIsTranslated) {
    for (const Language& language : formats::load_languages()) {
        for (const Advice& advice : language.advice)
            EXPECT_FALSE(is_ascii(Translator("ko")(UserMessage(advice.say, {})))) << advice.say;
    }
}

TEST(FeedbackFiles, NoIdLeadsOutOfTheFolderOrOntoAnothersPage) {
    EXPECT_EQ(feedback_file_name("007"), "007.html");
    EXPECT_THAT(feedback_file_name("../a"), testing::MatchesRegex("_\\._a-[0-9a-f]{8}\\.html"));
    EXPECT_NE(feedback_file_name("a/b"), feedback_file_name("a:b"));
}

}  // namespace
}  // namespace judge::report
