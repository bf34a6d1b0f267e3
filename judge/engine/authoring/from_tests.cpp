#include "judge/engine/authoring/from_tests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/digest.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/common/os/unpack.hpp"
#include "judge/engine/toolchain/sources.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/formats/test_folder.hpp"

namespace judge::authoring {
namespace {

/// Adds its size to `total`.
std::string read_test_input(const std::string& path, Bytes& total) {
    const std::string bytes = os::read_user_file(path, inference::max_inferred_size);
    total.count += bytes.size();
    if (total > inference::max_inferred_size)
        throw UserError({path},
                        "the inputs have more than " + to_string(inference::max_inferred_size) + " in all",
                        "leave out some of the largest");
    auto text = decode_text(bytes);
    if (!text) throw UserError({path}, "this input is not text", "leave it out");
    if (trim_end(*text).ends_with('\x1A'))
        text->resize(text->rfind('\x1A'));  // the end-of-file mark of DOS editors
    return std::move(*text);
}

bool is_sample(const formats::TestFiles& test) {
    return contains(split_words("sample samples"), lower_case(os::name_of(test.subfolder)));
}

std::string description_of(const inference::Inference& input, std::size_t tests) {
    std::string draft;
    for (const std::string_view line : split(input.draft, '\n')) draft.append("# ").append(line) += '\n';
    if (!input.syntax)
        return fmt::format(
            "# No input description could be inferred: {}.\n# Add an 'input:' block or a generator to get "
            "hidden tests.\n{}",
            input.obstacle, draft);
    return fmt::format(
        "# Inferred from {}. Check it against the statement: hidden tests are drawn from all that it "
        "allows.\n"
        "input_is_a_guess: true\n{}",
        counted(tests, "test"), input.yaml);
}

}  // namespace

StartedProblem start_from_tests(const std::string& folder, const std::string& tests,
                                const std::string& reference) {
    const auto unpacked =
        os::is_archive_name(tests) && os::is_plain_file(tests) ? os::unpack(tests, 4_GiB) : nullptr;
    if (!unpacked && !os::is_folder(tests))
        throw UserError({tests}, "this is no folder or archive", "name the one that holds the tests");
    StartedProblem started;
    const std::vector<formats::TestFiles> found =
        formats::find_tests(unpacked ? unpacked->path() : tests, !reference.empty(), started.warnings);
    if (has_errors(started.warnings)) throw UserError(started.warnings);
    if (found.empty())
        throw UserError(
            {tests}, "this holds no tests",
            "it needs pairs of files such as 1.in and 1.out; with --reference, the inputs will do");
    Strings inputs;
    Bytes total;
    for (const formats::TestFiles& test : found) inputs.push_back(read_test_input(test.input, total));
    const auto digest_of_inputs = [&] {
        Hasher hasher;
        for (const std::string& input : inputs) hasher.add(input);
        return hasher.finish();
    };
    const Digest as_given = digest_of_inputs();
    started.input = inference::infer_input(inputs);
    if (digest_of_inputs() != as_given)
        started.warnings.push_back(
            {{tests},
             "the copies of the inputs have single spaces and no blank lines, as a description needs",
             "",
             Severity::warning});
    if (!started.input.doubt.empty())
        started.warnings.push_back({{tests},
                                    "the description does not say that " + started.input.doubt,
                                    "if that is a rule, use a generator",
                                    Severity::warning});
    if (!started.input.syntax)
        started.warnings.push_back({{tests},
                                    "no input description could be inferred: " + started.input.obstacle,
                                    "write one, or a generator",
                                    Severity::warning});

    std::string yaml = fmt::format(
        "format: 1\ntitle: {}\nlimits: {{time: {}, memory: 256MiB, max_timeouts: 3}}\ndraw: {}\n{}",
        json_string(os::name_of(os::real_path(folder))), reference.empty() ? "1s" : "auto", newest_draw,
        description_of(started.input, found.size()));
    std::vector<toolchain::SourceFile> files{{"problem.yaml"}};
    if (!reference.empty()) {
        const std::string inside = os::is_folder(reference) ? "reference/" : "";
        toolchain::Sources sources =
            toolchain::read_author_program(reference, formats::load_languages(), nullptr, {});
        if (!sources.defect.empty())
            throw UserError({reference}, sources.defect.english(), "name a correct solution");
        yaml += "reference: " + json_string(inside.empty() ? sources.files[0].name : "reference") + "\n";
        for (toolchain::SourceFile& file : sources.files)
            files.push_back({inside + file.name, std::move(file.bytes)});
    }
    if (std::ranges::any_of(found, is_sample)) yaml += "samples: samples\n";
    if (!std::ranges::all_of(found, is_sample)) yaml += "tests: tests\n";
    files[0].bytes = std::move(yaml);
    for (std::size_t index = 0; index < found.size(); ++index) {
        const formats::TestFiles& test = found[index];
        const std::string stem = is_sample(test)
                                     ? os::resolve("samples/" + os::parent_of(test.subfolder), test.name)
                                     : os::resolve("tests/" + test.subfolder, test.name);
        files.push_back({stem + ".in", std::move(inputs[index])});
        if (!test.answer.empty()) files.push_back({stem + ".ans", os::read_user_file(test.answer, 1_GiB)});
    }

    // The tests and the reference may be in the folder already.
    std::erase_if(files, [&](const toolchain::SourceFile& file) {
        const std::string path = os::resolve(folder, file.name);
        if (!os::exists(path)) return false;
        if (file.name == "problem.yaml" ||
            decode_text(os::try_read(path).value_or("")) != decode_text(file.bytes))
            throw UserError({path}, "this file is there already", "start the problem in a new folder");
        return true;
    });
    for (const toolchain::SourceFile& file : files) {
        const std::string& path = started.files.emplace_back(os::resolve(folder, file.name));
        os::make_output_folder(os::parent_of(path));
        os::write_file(path, file.bytes);
    }
    return started;
}

inference::Inference infer_from_written_tests(const Problem& problem) {
    Strings inputs;
    Bytes total;
    for (const TestSpec& test : problem.tests) {
        if (const auto* text = std::get_if<InlineText>(&test.input)) inputs.push_back(text->text);
        if (const auto* file = std::get_if<TextFile>(&test.input))
            inputs.push_back(read_test_input(file->path, total));
    }
    return inference::infer_input(inputs);
}

}  // namespace judge::authoring
