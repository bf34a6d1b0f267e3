#include <gmock/gmock.h>

#include "judge/common/base/errors.hpp"
#include "judge/problem/compare/compare.hpp"

namespace judge {
namespace {

struct Case {
    const char* mode;
    const char* answer;
    const char* output;
};

bool accepts(const Case& one) {
    return !compare::compare(*parse_comparison(one.mode), one.answer, one.output);
}

TEST(FirstCourses, WordingIsOverlooked) {
    for (const Case& one : std::vector<Case>{{"numbers", "7\n", "Enter num1 and num2: 합은 7입니다."},
                                             {"numbers", "-7 0.5", "x=-7, y=.50"},
                                             {"numbers", "3 4", "3-4"},
                                             {"numbers", "1234567", "total 1,234,567 won"},
                                             {"numbers", "1 234", "1,234"},
                                             {"numbers", "7", "007.0"},
                                             {"numbers:0.01", "3.14159", "pi is 3.14."},
                                             {"numbers,ignore-prompts", "7", "Enter 2 numbers: The sum is 7"},
                                             {"numbers,ignore-prompts", "7", "정수 2개를 입력하세요\n합: 7"},
                                             {"contains", "is prime\n7", "5  is\nprime; next: 7."},
                                             {"contains", "7", "합은 7입니다"},
                                             {"contains,ignore-case", "YES", "I say yes!"},
                                             {"regex", "^sum\\W+7$\n", "a?\r\nsum = 7 \r\n"},
                                             {"regex,ignore-case", "even|짝수", "EVEN"},
                                             {"tokens,ignore-case", "Yes", "YES"},
                                             {"tokens,ignore-prompts", "7\n", "a? b? 7"},
                                             {"lines,ignore-prompts", "Enter n: Sum: 7\n12:30\n",
                                              "Please enter a number\n수 입력:Sum: 7\n12:30"}}) {
        EXPECT_TRUE(accepts(one)) << one.mode << ": " << one.output;
    }
}

TEST(FirstCourses, WrongAnswersAreNot) {
    for (const Case& one : std::vector<Case>{{"numbers", "7", "합은 -7"},
                                             {"numbers", "7", "17"},
                                             {"numbers", "7", "7.5"},
                                             {"numbers", "7", "3 + 4 = 7"},
                                             {"numbers", "7", "seven"},
                                             {"numbers", "1 2", "2 1"},
                                             {"numbers", "100", "1"},
                                             {"numbers", "12345678901234567890", "12345678901234567891"},
                                             {"contains", "7", "17 70 -7 7.5 0.7"},
                                             {"contains", "valid", "invalid"},
                                             {"contains", "a\nb", "b a"},
                                             {"contains", "YES", "yes"},
                                             {"regex", "^7$", "77"},
                                             {"tokens,ignore-prompts", "Sum: 7", "Product: 7"},
                                             {"tokens,ignore-prompts", "7", "Enter: 8"},
                                             {"tokens,ignore-prompts", "12:30", "11:30"},
                                             {"tokens,ignore-prompts", "Enter a positive number", ""},
                                             {"tokens,ignore-prompts", "a > b", "b > b"}}) {
        EXPECT_FALSE(accepts(one)) << one.mode << ": " << one.output;
    }
}

TEST(FirstCourses, APromptWithNoMarkAtItsEndLeavesTheAnswerOnItsLine) {
    for (const Case& one : std::vector<Case>{{"numbers,ignore-prompts", "49", "Enter a number 49"},
                                             {"numbers,ignore-prompts", "7", "Enter 2 numbers 7"},
                                             {"numbers,ignore-prompts", "7", "Enter a number (1-9) 7"},
                                             {"numbers,ignore-prompts", "7", "Enter a Enter b 7"},
                                             {"numbers,ignore-prompts", "7", "Enter n The sum is 7"},
                                             {"tokens,ignore-prompts", "odd", "Enter a number odd"},
                                             {"tokens,ignore-prompts", "YES", "Type the word YES"},
                                             {"tokens,ignore-prompts", "홀수", "정수 입력 홀수"},
                                             {"tokens,ignore-prompts", "7", "n = 7"},
                                             {"tokens,ignore-prompts", "Enter a number 49", "49"}}) {
        EXPECT_TRUE(accepts(one)) << one.mode << ": " << one.output;
    }
    for (const Case& one :
         std::vector<Case>{{"numbers,ignore-prompts", "49", "Enter a number 48"},
                           {"numbers,ignore-prompts", "49", "Enter a number -49"},
                           {"numbers,ignore-prompts", "49", "Enter a number 7 49"},
                           {"numbers,ignore-prompts", "2", "Enter 2 numbers "},
                           {"numbers,ignore-prompts", "9", "Enter a number from 1 to 9 "},
                           {"tokens,ignore-prompts", "prime", "Enter a number not prime"},
                           {"tokens,ignore-prompts", "Enter n 49\nend", "Enter n 48\nend"}}) {
        EXPECT_FALSE(accepts(one)) << one.mode << ": " << one.output;
    }
}

// At quadratic cost these would take hours.
TEST(FirstCourses, LongOutputIsComparedToItsEnd) {
    std::string numbers;
    for (int i = 0; i < 300'000; ++i) numbers += "7, ";
    const std::string more = numbers + "8";
    EXPECT_TRUE(accepts({"numbers", more.c_str(), more.c_str()}));
    EXPECT_FALSE(accepts({"numbers", numbers.c_str(), more.c_str()}));
    EXPECT_TRUE(accepts({"contains", more.c_str(), (numbers + more).c_str()}));
}

TEST(FirstCourses, APatternThatCannotBeUsedIsNotTheStudentsFault) {
    EXPECT_THROW(accepts({"regex", "(", "x"}), HostError);
    EXPECT_THROW(accepts({"regex", "^(a+)+\\d", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!"}),
                 HostError);
}

}  // namespace
}  // namespace judge
