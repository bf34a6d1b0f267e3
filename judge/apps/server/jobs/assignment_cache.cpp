#include "judge/apps/server/jobs/assignment_cache.hpp"

#include <fcntl.h>

#include <algorithm>

#include "judge/apps/server/jobs/teachers_limits.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/common/os/unpack.hpp"
#include "judge/engine/prepare/prepare.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/formats/load_problem.hpp"

namespace judge::server {
namespace {

constexpr std::size_t max_kept = 12;

/// The one assignment file near the top of the folder; empty if there is none.
std::string find_assignment(const std::string& folder) {
    Strings found;
    for (const char* pattern : {"*.y*ml", "*/*.y*ml", "*/*/*.y*ml"}) {
        for (const std::string& path : os::expand(folder, pattern)) {
            if (os::name_of(path) != "problem.yaml" && os::name_of(path) != "testdata.yaml" &&
                classroom::is_assignment_file(path))
                found.push_back(path);
        }
        if (!found.empty()) break;
    }
    if (found.size() > 1)
        throw UserError({}, "the upload holds several assignments: " + join(found, ", "),
                        "upload one at a time");
    return found.empty() ? "" : found[0];
}

/// Lays the files out below `root`, and returns what to load.
std::string lay_out(const std::string& root, const std::vector<StoredFile>& files,
                    const AssignmentCache::Fetch& fetch) {
    // A problem.yaml takes its id from its folder.
    const std::string folder = root + "/problem";
    os::make_folders(folder);
    for (const StoredFile& file : files)
        os::copy_bytes(fetch(file.digest),
                       os::open(folder + "/" + file.name, O_CREAT | O_EXCL | O_WRONLY, 0600));
    std::string entry = folder;
    if (files.size() == 1 && formats::is_packed_problem(files[0].name)) {
        std::string archive = folder + "/" + files[0].name;
        const auto unpacked = os::unpack(archive, max_assignment_size);
        if (find_assignment(unpacked->path()).empty()) return archive;
        entry = root + "/files";
        os::check(rename(unpacked->path().c_str(), entry.c_str()), "cannot unpack the upload");
    }
    if (files.size() == 1 && entry == folder &&
        !formats::implied_problems(folder + "/" + files[0].name, task_types::readers()).empty())
        return folder + "/" + files[0].name;
    const std::string assignment = find_assignment(entry);
    if (assignment.empty() && os::expand(folder, "*.y*ml").size() > 1)
        throw UserError({}, "the upload holds several YAML files, and none is an assignment",
                        "add one that lists the problems, or upload one problem");
    return assignment.empty() ? entry : assignment;
}

/// A file elsewhere on the server would be missing on workers and from backups.
void require_self_contained(const classroom::Assignment& assignment, const std::string& folder) {
    for (const classroom::Task& task : assignment.tasks) {
        Strings paths = task.starter;
        if (!os::is_within(os::real_path(task.problem.path), os::real_path(formats::bundled_folder()))) {
            std::ranges::copy(task.problem.secret_paths(), std::back_inserter(paths));
            for (const Statement& statement : task.problem.statements) paths.push_back(statement.path);
        }
        for (const std::string& path : paths) {
            if (!os::is_within(os::real_path(path), os::real_path(folder)))
                throw UserError({assignment.path}, in_quotes(path, 300) + " is not part of the upload",
                                "upload every file that the assignment names, in one zip");
        }
    }
}

/// Gives `use` a new folder. A UserError from it has paths as they are in the upload.
std::shared_ptr<const AssignmentCache::Loaded> in_new_folder(
    exec::Executor& executor, const std::function<void(AssignmentCache::Loaded&)>& use) {
    const auto loaded = std::make_shared<AssignmentCache::Loaded>();
    loaded->folder = std::make_shared<os::TemporaryFolder>(executor.sandbox().private_folder() + "/upload-");
    try {
        use(*loaded);
    } catch (const UserError& error) {
        Diagnostics faults = error.diagnostics();
        for (Diagnostic& fault : faults) {
            for (std::string* text : {&fault.location.file, &fault.message, &fault.remedy})
                *text = loaded->as_uploaded(*text);
        }
        throw UserError(std::move(faults));
    }
    return loaded;
}

}  // namespace

TestSetVersion test_set_of(const evaluate::PreparedProblem& prepared) {
    Hasher inputs;
    for (const evaluate::TestData& test : prepared.data) inputs.add(test.input.digest().hex());
    return {prepared.problem.draw, prepared.problem.limits.time, inputs.finish().hex()};
}

std::shared_ptr<AssignmentCache::Entry> AssignmentCache::entry_for(const std::vector<StoredFile>& files) {
    Hasher hasher;
    for (const StoredFile& file : files) hasher.add(pack(file.name, file.digest));
    const Digest key = hasher.finish();
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find_if(entries_, [&](const auto& entry) { return entry->key == key; });
    auto entry = found != entries_.end() ? *found : std::make_shared<Entry>();
    if (found != entries_.end()) entries_.erase(found);
    entry->key = key;
    entries_.push_front(entry);
    if (entries_.size() > max_kept) entries_.pop_back();
    return entry;
}

std::shared_ptr<const AssignmentCache::Loaded> AssignmentCache::load(const std::vector<StoredFile>& files) {
    return entry_for(files)->loaded.get(true, [&] {
        return in_new_folder(toolchain_.executor(), [&](Loaded& loaded) {
            loaded.assignment = classroom::load_assignment(lay_out(loaded.folder->path(), files, fetch_));
            require_self_contained(loaded.assignment, toolchain_.executor().sandbox().private_folder());
            const exec::ThreadPool::Caller caller(toolchain_.executor().thread_pool());
            loaded.assignment.settle_points(toolchain_);
        });
    });
}

void AssignmentCache::require_teacher_may_upload(const std::vector<StoredFile>& files,
                                                 const classroom::Assignment* in_use) {
    in_new_folder(toolchain_.executor(), [&](const Loaded& loaded) {
        const std::string& folder = loaded.folder->path();
        require_no_new_tools(
            load_confined(folder, [&] { return classroom::load_assignment(lay_out(folder, files, fetch_)); }),
            in_use);
    });
}

AssignmentCache::PreparedTask::PreparedTask(std::shared_ptr<const Loaded> from, const Job& job,
                                            toolchain::Toolchain& toolchain)
    : loaded(std::move(from)),
      problem(loaded->assignment.tasks.at(job.task).problem),
      tools(toolchain, problem) {
    problem.draw = job.test_set.draw;
    Problem rules = problem;
    rules.limits.time = job.test_set.time_limit;
    rules.time_rule.reset();
    prepared = prepare::prepare(tools, {.rules = &rules});
    if (test_set_of(prepared).inputs_digest != job.test_set.inputs_digest)
        throw HostError(
            "the tests come out otherwise on this machine than when they were verified; upload the "
            "assignment again, or make its generators use the kit");
}

std::shared_ptr<AssignmentCache::PreparedTask> AssignmentCache::prepared_task(const Job& job) {
    const Digest key =
        key_of(job.task, job.test_set.draw, job.test_set.time_limit, job.test_set.inputs_digest);
    const auto make = [&] { return std::make_shared<PreparedTask>(load(job.assignment), job, toolchain_); };
    return entry_for(job.assignment)->tasks.get(key, make);
}

}  // namespace judge::server
