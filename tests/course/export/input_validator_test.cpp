#include <gtest/gtest.h>

#include "judge/common/os/files.hpp"
#include "judge/course/export/input_syntax_json.hpp"
#include "judge/problem/input/draw.hpp"
#include "tests/problem/input/descriptions.hpp"
#include "tests/support/workspace.hpp"

namespace judge::test {
namespace {

TEST(ExportedValidator, AgreesWithOursOnDrawnInputsAndOnDamagedOnes) {
    const Workspace space;
    const std::string script = space.write(
        "run", os::read_user_file(source_path("judge/course/export/scripts/input_validator.py"), 1_MiB));
    std::size_t rejected = 0;
    for (const std::string& description : descriptions) {
        const auto syntax = syntax_of(description);
        if (syntax->is_json) continue;
        space.write("validator.json",
                    R"({"commands": [], "description": )" + exporting::input_syntax_json(*syntax) + "}");
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            std::string text = input::render(*syntax, input::draw(*syntax, {seed, 0, 5}));
            char& damaged = text[seed * 7919 % text.size()];
            if (seed > 4 && is_digit(damaged)) damaged = static_cast<char>('0' + seed * 3 % 10);
            if (seed > 10) text += "1\n";
            const os::Fd file = os::sealed_file(text);
            const os::CapturedOutput reply =
                os::capture({.arguments = {"/usr/bin/python3", "-S", script}, .input = file.get()}, 60s);
            EXPECT_EQ(reply.exit_status, is_tidy_and_valid(*syntax, text) ? 42 : 43) << description << "\n"
                                                                                     << text << reply.errors;
            rejected += reply.exit_status == 43 ? 1 : 0;
        }
    }
    EXPECT_GT(rejected, 20);
}

}  // namespace
}  // namespace judge::test
