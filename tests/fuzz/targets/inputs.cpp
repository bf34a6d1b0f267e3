// Descriptions of inputs, and the inputs themselves.

#include "judge/common/base/encoding.hpp"
#include "judge/problem/inference/inference.hpp"
#include "judge/problem/input/draw.hpp"
#include "judge/problem/input/parse.hpp"
#include "judge/problem/input/scanner.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/problem/input/descriptions.hpp"

namespace judge::fuzz {

/// A description, and after `%` an input.
void input_language(std::string_view bytes) try {
    const auto [description, text] = halves(bytes);
    const auto syntax = test::syntax_of(std::string(description));
    if (!syntax) return;
    // These throw input::Invalid if the judge refuses what it wrote itself.
    const auto reads_back = [&](const input::Document& document) {
        const std::string written = render(*syntax, document);
        require(render(*syntax, input::parse(*syntax, written).document) == written,
                "an input reads back as it was");
    };
    std::optional<input::Parsed> parsed;
    try {
        parsed = input::parse(*syntax, text);
    } catch (const input::Invalid&) {
        parsed.reset();
    }
    if (parsed) reads_back(parsed->document);
    reads_back(input::draw(*syntax,
                           {.seed = text.size(), .ordinal = static_cast<int>(text.size() % 10), .scale = 4}));
} catch (const UserError&) {
    return;
}

/// Lines of `%` stand between the inputs.
void inferred_input(std::string_view bytes) {
    Strings inputs;
    for (std::string_view rest = bytes; !rest.empty(); rest = halves(rest).second) {
        if (const auto text = decode_text(halves(rest).first)) inputs.push_back(*text + "\n");
    }
    const inference::Inference found = inference::infer_input(inputs);
    require(found.yaml.empty() != found.obstacle.empty(), "there is a description, or a reason for none");
    if (found.yaml.empty()) return;
    for (const std::string& text : inputs) input::parse(*found.syntax, text);
    // It may find no input at all, and then says so.
    is_taken<UserError>([&] {
        input::parse(*found.syntax,
                     render(*found.syntax, input::draw(*found.syntax, {.seed = 1, .scale = 4})));
    });
}

}  // namespace judge::fuzz
