#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/common/os/unpack.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/problem/model/output_names.hpp"

namespace judge::task_types {
namespace {

using toolchain::SourceFile;

constexpr Bytes max_outputs = 256_MiB;

std::vector<SourceFile> read_outputs(const std::string& path) {
    if (os::is_plain_file(path) && os::is_archive_name(path))
        return read_outputs(os::unpack(path, max_outputs)->path());
    if (!os::is_folder(path)) return {{os::name_of(path), os::read_user_file(path, max_outputs)}};
    std::vector<SourceFile> files;
    Bytes total;
    for (const std::string& name : os::user_files_below(path, 20'000)) {
        const std::string file = os::resolve(path, name);
        // Through a link, a student could hand in the answers.
        if (!os::is_within(os::real_path(file), os::real_path(path))) continue;
        total.count +=
            files.emplace_back(SourceFile{name, os::read_user_file(file, max_outputs)}).bytes.size();
        if (total > max_outputs)
            throw UserError({path}, "these files come to more than " + to_string(max_outputs),
                            "hand in only the outputs");
    }
    return files;
}

/// Keeps the files that are outputs, each under the label of its test.
toolchain::Sources sort_outputs(const Problem& problem, std::vector<SourceFile> files,
                                const std::string& origin) {
    std::erase_if(files, [&](const SourceFile& file) {
        return toolchain::language_by_name(*problem.languages, file.name) != nullptr;
    });
    const auto is_scored = [&](const TestSpec& test) { return !problem.groups[test.group].is_samples; };
    const bool is_one_for_one = files.size() == 1 && std::ranges::count_if(problem.tests, is_scored) == 1;
    std::map<std::size_t, SourceFile> by_test;
    for (SourceFile& file : files) {
        std::vector<std::size_t> tests = tests_named_by(problem, file.name);
        if (is_one_for_one)
            tests.assign(1, std::ranges::find_if(problem.tests, is_scored) - problem.tests.begin());
        if (tests.empty()) continue;
        const std::string label = problem.label_of(problem.tests[tests[0]]);
        if (tests.size() > 1)
            throw UserError({origin},
                            in_quotes(file.name) + " could be for " + label + " or " +
                                problem.label_of(problem.tests[tests[1]]),
                            "put it in a folder named after its group");
        file.bytes = decode_text(file.bytes).value_or(file.bytes);
        const SourceFile& known = by_test.emplace(tests[0], file).first->second;
        if (known.bytes != file.bytes)
            throw UserError({origin},
                            in_quotes(known.name) + " and " + in_quotes(file.name) + " are both for " + label,
                            "remove one");
    }
    toolchain::Sources sources{.holds_outputs = true};
    for (auto& [test, file] : by_test)
        sources.files.push_back({problem.label_of(problem.tests[test]), std::move(file.bytes)});
    if (sources.files.empty())
        sources.defect = tr("this problem takes the outputs themselves, in files named like {1}",
                            problem.tests.back().name + ".out");
    return sources;
}

Outcome judge_output(const evaluate::PreparedProblem& prepared, const toolchain::Sources& sources,
                     std::size_t index) {
    const TestSpec& test = prepared.problem.tests[index];
    const auto file = std::ranges::find(sources.files, prepared.problem.label_of(test), &SourceFile::name);
    if (file != sources.files.end())
        return evaluate::outcome_of_output(prepared, prepared.data[index], store::Blob(file->bytes));
    if (prepared.problem.groups[test.group].is_samples && test.points == 0.0)
        return {.message = "a sample needs no file"};
    return evaluate::failure(Verdict::WA,
                             tr("no file named {1} was handed in", in_quotes(test.name + ".out")));
}

/// A submission is a file for each test. The reference, and any listed solution, may still be a program.
class OutputOnly final : public evaluate::TaskType {
    std::string_view keys() const override { return "output_only"; }
    bool applies_to(const Problem& problem) const override { return problem.is_output_only; }
    Capabilities capabilities() const override {
        return {.name = "output-only problems that its tools can run", .takes_outputs = true};
    }

    void read(formats::Reader& reader, const formats::Node& root, Problem& problem) const override {
        problem.is_output_only = reader.flag(root.find("output_only")).value_or(false);
        if (problem.is_output_only)
            formats::refuse_keys(reader, root, "interactor passes files include function require forbid",
                                 "an output-only problem runs no submission, so it");
    }

    void write(const evaluate::PreparedProblem& /*prepared*/, const evaluate::Export& out) const override {
        out.yaml["output_only"] = true;
    }

    toolchain::Sources load(const Problem& problem, const std::string& path,
                            const std::string& /*language*/) const override {
        return sort_outputs(problem, read_outputs(path), path);
    }

    toolchain::Sources accept(const Problem& problem, std::vector<SourceFile> files,
                              const std::string& /*language*/, const std::string& origin) const override {
        return sort_outputs(problem, std::move(files), origin);
    }

    TestRunner start(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                     const toolchain::Sources& sources, Result& result) const override {
        if (!sources.holds_outputs || !sources.defect.empty())
            return TaskType::start(toolchain, prepared, sources, result);
        return [&](std::size_t index) { return judge_output(prepared, sources, index); };
    }
};

}  // namespace

const evaluate::TaskType& output_only_type() {
    static const OutputOnly type;
    return type;
}

}  // namespace judge::task_types
