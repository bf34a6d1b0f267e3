#include "judge/course/export/targets.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <set>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/course/export/checks.hpp"
#include "judge/course/export/runtime.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::exporting {
namespace {

std::string script(const std::string& name) {
    return std::string(bundled_text("course/export/scripts/" + name));
}

enum class Compression { gzip, xz };

/// The bundle as a compressed tar file. Nothing, and early, if that is larger than `max`. Throws HostError.
std::optional<std::string> tarball_of(const Bundle& bundle, Compression compression, Bytes max) {
    std::string bytes;
    const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
    const auto check = [&](la_ssize_t status) {
        const char* cause = archive_error_string(writer.get());
        if (status < ARCHIVE_WARN)
            throw HostError(std::string("cannot pack the export: ") + (cause != nullptr ? cause : ""));
    };
    // This format takes names of any length as the bytes that they are.
    check(archive_write_set_format_gnutar(writer.get()));
    check((compression == Compression::xz ? archive_write_add_filter_xz
                                          : archive_write_add_filter_gzip)(writer.get()));
    check(archive_write_set_bytes_in_last_block(writer.get(), 1));
    const auto append = [](archive*, void* target, const void* piece, std::size_t size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(piece), size);
        return static_cast<la_ssize_t>(size);
    };
    check(archive_write_open(writer.get(), &bytes, nullptr, append, nullptr));
    for (const Bundle::File& file : bundle.files()) {
        const os::Fd contents = file.open();
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                             archive_entry_free);
        archive_entry_set_pathname(entry.get(), file.name.c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | (file.is_executable ? 0755 : 0644));
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(contents.size().count));
        check(archive_write_header(writer.get(), entry.get()));
        const ByteSource next = os::chunks_of(contents);
        for (std::string_view piece = next(); !piece.empty(); piece = next()) {
            check(archive_write_data(writer.get(), piece.data(), piece.size()));
            if (bytes.size() > max.count) return std::nullopt;
        }
    }
    check(archive_write_close(writer.get()));
    return bytes.size() <= max.count ? std::optional(std::move(bytes)) : std::nullopt;
}

/// Classroom 50 fetches the folder as a .tar.gz of at most 10 MiB. The margin is for another tar and gzip.
constexpr Bytes max_bundle_size = 10_MiB - 128_KiB;

std::string in_mebibytes(Bytes size) {
    return fmt::format("{:.1f} MiB", static_cast<double>(size.count) / (1 << 20));
}

/// Through the cache, as it takes seconds.
store::Blob packed_runtime(exec::Executor& executor, const Bundle& runtime) {
    Hasher contents;
    for (const Bundle::File& file : runtime.files())
        contents.add(pack(file.name, digest_of(file.open().read())));
    const Digest key = key_of("packed runtime", contents.finish());
    if (const auto known = executor.load_blob(key)) return *known;
    store::Blob packed = executor.store().take(tarball_of(runtime, Compression::xz, 1_GiB).value());
    executor.save_blob(key, packed);
    return packed;
}

std::string largest_problem_in(const Bundle& assignment) {
    std::map<std::string, Bytes> sizes;
    for (const Bundle::File& file : assignment.files())
        sizes[std::string(split(file.name, '/').at(1))].count += file.open().size().count;
    const auto largest = std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; });
    return in_quotes(largest->first) + " has " + in_mebibytes(largest->second) + " before packing";
}

/// The hook, the runtime and the assignment, packed as tightly as Classroom 50's limit on size asks. Throws a
/// UserError, located at `origin`, if they cannot meet it.
Bundle classroom50_bundle(exec::Executor& executor, const Bundle& runtime, const Bundle& assignment,
                          const Strings& frameworks, const std::string& origin) {
    Bundle bundle;
    if (!frameworks.empty()) bundle.add_text("packages.txt", join(frameworks, "\n") + "\n");
    bundle.add_text("autograder.py", script("autograder.py"), true);
    // The folder travels through git, which must not change a test's line ends.
    bundle.add_text(".gitattributes", "* -text\n");
    const store::Blob packed = packed_runtime(executor, runtime);
    bundle.add("runtime.tar.xz", packed);
    const Bytes room = max_bundle_size - std::min(packed.size(), max_bundle_size);
    if (tarball_of(assignment, Compression::gzip, room)) {
        bundle.add_all(assignment);
    } else if (auto tighter = tarball_of(assignment, Compression::xz, room)) {
        bundle.add_text("assignment.tar.xz", std::move(*tighter));
    } else {
        throw UserError({origin},
                        "Classroom 50 takes 10 MiB, which leaves " + in_mebibytes(room) +
                            " for the packed tests, and they need more: " + largest_problem_in(assignment),
                        "use fewer or smaller tests, or give each problem an assignment of its own");
    }
    return bundle;
}

std::string packages_for(const std::vector<evaluate::PreparedProblem>& problems) {
    std::set<std::string> packages{"tzdata"};
    for (const evaluate::PreparedProblem& prepared : problems) {
        const Problem& problem = prepared.problem;
        for (const Language& language : *problem.languages) {
            if (problem.allowed_languages.empty() ? language.is_common : problem.allows(language))
                packages.insert(language.tool.package);
            if (language.name == "python" && problem.allows(language) && language.tool.names[0] == "pypy3")
                packages.insert("pypy3");
        }
        for (const std::string& package : extra_packages(prepared)) packages.insert(package);
        const evaluate::JudgePrograms& programs = prepared.programs;
        auto tools = programs.checkers;
        tools.insert(tools.end(), {programs.interactor, programs.grader});
        for (const auto& tool : tools) {
            if (tool) packages.insert(tool->language().tool.package);
            if (tool && tool->language().name == "script") packages.insert({"g++", "python3"});
        }
    }
    packages.erase("");
    return join({packages.begin(), packages.end()}, "\n") + "\n";
}

void warn_of_secret_samples(const std::vector<evaluate::PreparedProblem>& problems, Diagnostics& warnings) {
    for (const evaluate::PreparedProblem& prepared : problems) {
        const auto is_secret = [](const TestSpec& test) { return test.is_visible && test.display.is_secret; };
        if (std::ranges::any_of(prepared.problem.tests, is_secret))
            warnings.push_back(
                {{prepared.problem.path},
                 "students cannot run a sample whose files are for the checker or interactor alone",
                 "the pack holds what the statement shows of it, and the attachments",
                 Severity::warning});
    }
}

/// The service has no roster, and nobody would hear of a rule that it matches to no student.
void warn_of_unknown_students(const std::string& target, const classroom::Assignment& assignment,
                              Diagnostics& warnings) {
    static const Regex user_name(R"(\A(?!\d+\z)[\w-]{1,39}\z)");
    const bool is_github = target == "classroom50";
    const auto check = [&](const auto& rule) {
        const bool is_known = is_github ? user_name.find(rule.student).has_value()
                                        : is_ascii(rule.student) && !contains(rule.student, " ");
        if (!is_known)
            warnings.push_back(
                {rule.location,
                 "this has no effect unless " + in_quotes(rule.student) + " is " +
                     (is_github ? "a GitHub user name" : "a student id or e-mail address on Gradescope"),
                 "name the student as the service does", Severity::warning});
    };
    std::ranges::for_each(assignment.extensions, check);
    std::ranges::for_each(assignment.adjustments, check);
}

void warn_of_whole_scores(const classroom::Assignment& assignment, Diagnostics& warnings) {
    const double max = assignment.max_score();
    if (max < 10 || std::abs(max - std::round(max)) > 1e-6)
        warnings.push_back({{assignment.path},
                            "Classroom 50 takes whole numbers, so scores out of " + format_score(max) +
                                " points will be rounded coarsely",
                            "give the problems points that add up to 100",
                            Severity::warning});
    for (const classroom::Adjustment& adjustment : assignment.adjustments) {
        if (adjustment.sets ? !adjustment.task && adjustment.amount > max : adjustment.amount > 0)
            warnings.push_back({adjustment.location, "Classroom 50 records no total above full marks",
                                "add any more in your own gradebook", Severity::warning});
    }
}

}  // namespace

Strings target_names() { return {"gradescope", "classroom50", "student", "icpc"}; }

Bundle bundle_for(const std::string& target, exec::Executor& executor,
                  const classroom::Assignment& assignment,
                  const std::vector<evaluate::PreparedProblem>& problems, Diagnostics& warnings) {
    Bundle bundle;
    if (target == "student") {
        add_portable_assignment(bundle, "", assignment, problems, Tests::only_visible);
        bundle.add_text("README.md", script("student-readme.md"));
        warn_of_secret_samples(problems, warnings);
        return bundle;
    }
    add_portable_assignment(bundle, "assignment/", assignment, problems, Tests::all);
    warn_of_unknown_students(target, assignment, warnings);
    Bundle runtime;
    add_runtime(runtime);
    if (const std::string own = formats::teachers_language_file(); !own.empty())
        runtime.add_host_file("runtime/judge-config/judge/languages.yaml", own);
    if (target == "classroom50") {
        warn_of_whole_scores(assignment, warnings);
        Strings frameworks;
        for (const evaluate::PreparedProblem& prepared : problems)
            std::ranges::copy(extra_packages(prepared), std::back_inserter(frameworks));
        return classroom50_bundle(executor, runtime, bundle, frameworks, assignment.path);
    }
    bundle.add_all(runtime);
    bundle.add_text("setup.sh", script("setup.sh"), true);
    bundle.add_text("run_autograder", script("run_autograder.sh"), true);
    bundle.add_text("packages.txt", packages_for(problems));
    return bundle;
}

}  // namespace judge::exporting
