#include "judge/problem/inference/inference.hpp"

#include <algorithm>
#include "judge/problem/formats/input_yaml.hpp"
#include "judge/problem/inference/description.hpp"
#include "judge/problem/input/draw.hpp"
#include "judge/problem/input/parse.hpp"

namespace judge::inference {
namespace {

// Reading an input takes up to 60 times its size in memory, and each line of every input 32 bytes.
constexpr Bytes max_input_size = 16_MiB;
constexpr std::size_t max_lines = 30'000'000;

/// One line of numbers, one word, or nothing. Such inputs always get a description.
bool is_plain_line(const Sample& sample) {
    return sample.lines.empty() ||
           (sample.lines.size() == 1 && (sample.lines[0].is_numeric || sample.lines[0].width == 1));
}

Inference infer_as_they_are(const Strings& inputs) {
    const std::vector<Sample> samples(inputs.begin(), inputs.end());
    const std::optional<Layout> layout = find_layout(samples);
    if (!layout) return {.obstacle = "no layout of counts, lists and lines fits all of the tests"};
    const auto [items, doubt] = describe(*layout, samples);
    const std::string yaml =
        "input:\n" + (doubt.empty() ? "" : "  # This does not say that " + doubt + ".\n") + items;
    try {
        formats::Reader reader("input");
        const formats::Node root = formats::parse_yaml(yaml, "input", reader.diagnostics);
        const auto syntax = formats::read_input(reader, root.items.at(0), nullptr);
        reader.finish();
        for (const std::string& input : inputs) input::parse(*syntax, input);
        input::draw(*syntax, {.scale = 3});
        if (doubt.empty() || std::ranges::all_of(samples, is_plain_line)) return {yaml, syntax, "", doubt};
        return {.obstacle = doubt + ", which a description cannot state", .draft = yaml};
    } catch (const input::Invalid& invalid) {
        return {.obstacle =
                    std::string("the layout that was found does not accept every test: ") + invalid.what()};
    } catch (const UserError& error) {
        return {.obstacle =
                    "the layout that was found cannot be described: " + error.diagnostics()[0].message};
    }
}

std::string with_single_spaces(std::string_view input) {
    std::string tidy;
    for (const std::string_view line : split(input, '\n')) {
        const std::vector<std::string_view> words = split_words(line);
        if (!words.empty()) tidy += join({words.begin(), words.end()}, " ") + "\n";
    }
    return tidy;
}

}  // namespace

Inference infer_input(Strings& inputs) {
    std::size_t lines = 0;
    for (const std::string& input : inputs) {
        lines += std::ranges::count(input, '\n');
        if (input.size() > max_input_size.count || lines > max_lines)
            return {.obstacle = "an input has more than " + to_string(max_input_size) +
                                ", or all have over 30 million lines"};
    }
    Inference inference = infer_as_they_are(inputs);
    if (inference.syntax || !inference.draft.empty()) return inference;
    Strings tidy;
    for (const std::string& input : inputs) tidy.push_back(with_single_spaces(input));
    // In text, the spaces may be the point.
    Inference second = tidy != inputs ? infer_as_they_are(tidy) : Inference();
    if (!second.syntax || contains(second.yaml, "{text:")) return inference;
    inputs = std::move(tidy);
    return second;
}

}  // namespace judge::inference
