#include "judge/engine/toolchain/retries.hpp"

#include <gmock/gmock.h>

#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::toolchain {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

const Language& named(const std::string& name) { return *find_language(formats::load_languages(), name); }

/// With a compiler that says `words` and fails, until it is given the flag `cure`.
Attempt attempt(const Language& language, const std::string& words, const std::string& cure) {
    return compile_with_retries(language, {}, false, [&](const Strings& flags) {
        return contains(flags, cure) ? Compiled{.succeeded = true} : Compiled{.messages = words};
    });
}

const std::string from_gcc_14 =
    "../source/main.c:1:12: error: implicit declaration of function 'printf' "
    "[-Wimplicit-function-declaration]\n";

TEST(Retries, WhatGcc14MadeAnErrorIsAWarningAgain) {
    const Attempt result = attempt(named("c"), from_gcc_14, "-fpermissive");
    EXPECT_TRUE(result.compiled.succeeded);
    EXPECT_THAT(result.extra.compile, ElementsAre("-fpermissive"));
}

TEST(Retries, Node12GetsItsFlagsToCheckAndToRun) {
    const Attempt result =
        attempt(named("javascript"),
                "main.js:1\nconsole.log(a?.b)\n              ^\n\nSyntaxError: Unexpected token '.'\n",
                "--harmony-optional-chaining");
    EXPECT_TRUE(result.compiled.succeeded);
    EXPECT_THAT(result.extra.run, Contains("--harmony-nullish"));
}

TEST(Retries, StrictFlagsAndOtherErrorsGetNone) {
    Language strict = named("c");
    strict.flags.emplace_back("-pedantic-errors");
    EXPECT_FALSE(attempt(strict, from_gcc_14, "-fpermissive").compiled.succeeded);
    EXPECT_THAT(attempt(named("c"), "main.c:1:1: error: expected ';'", "-fpermissive").extra.compile,
                IsEmpty());
}

}  // namespace
}  // namespace judge::toolchain
