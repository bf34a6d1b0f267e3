#include "judge/engine/prepare/write_tests.hpp"

#include <unistd.h>

#include <set>

#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::prepare {
namespace {

constexpr std::string_view list_header = "judge tests, format 1";

void write_list(const std::string& path, const std::set<std::string>& labels) {
    os::write_file(path, std::string(list_header) + "\n" + join({labels.begin(), labels.end()}, "\n") + "\n");
}

std::set<std::string> read_list(const std::string& path) {
    const std::string text = os::try_read(path).value_or("");
    std::set<std::string> labels;
    for (const std::string_view line : split(text, '\n')) {
        const auto steps = split(line, '/');
        if (text.starts_with(list_header) && steps.size() >= 2 && !os::escapes(line) &&
            !line.starts_with('.'))
            labels.emplace(line);
    }
    return labels;
}

void require_free(const std::string& path, const store::Blob& wanted) {
    if (!os::exists(path)) return;
    if (os::is_plain_file(path) && os::digest_of(os::open_user_file(path)) == wanted.digest()) return;
    throw UserError({path}, "the judge did not write this, and would overwrite it",
                    "move it away, or choose another folder with --out");
}

}  // namespace

void write_tests(const evaluate::PreparedProblem& prepared, const std::string& folder) {
    const Problem& problem = prepared.problem;
    os::make_output_folder(folder);
    const std::string list = folder + "/.judge-tests";
    std::set<std::string> current;
    for (const TestSpec& test : problem.tests) current.insert(problem.label_of(test));
    std::set<std::string> ours = read_list(list);
    for (std::size_t i = 0; i < problem.tests.size(); ++i) {
        const std::string label = problem.label_of(problem.tests[i]);
        if (ours.contains(label)) continue;
        require_free(folder + "/" + label + ".in", prepared.data[i].input);
        require_free(folder + "/" + label + ".ans", prepared.data[i].answer);
    }
    ours.insert(current.begin(), current.end());
    write_list(list, ours);  // first, so that an interrupted run forgets nothing

    for (std::size_t i = 0; i < problem.tests.size(); ++i) {
        const std::string stem = folder + "/" + problem.label_of(problem.tests[i]);
        os::make_output_folder(os::parent_of(stem));
        os::PendingFile input(os::parent_of(stem));
        os::PendingFile answer(os::parent_of(stem));
        prepared.data[i].input.write_to(input.fd());
        prepared.data[i].answer.write_to(answer.fd());
        // An old input must never stand beside a new answer, and Ctrl-C waits for the pair.
        const os::DeferredInterrupts whole_pair;
        unlink((stem + ".in").c_str());
        answer.commit(stem + ".ans");
        input.commit(stem + ".in");
    }
    for (const std::string& label : ours) {
        if (current.contains(label)) continue;
        const std::string stem = os::resolve(folder, label);
        for (const char* extension : {".in", ".ans"}) unlink((stem + extension).c_str());
        rmdir(os::parent_of(stem).c_str());
    }
    write_list(list, current);
}

}  // namespace judge::prepare
