#include "judge/runner/sandbox/execution.hpp"

#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "judge/common/base/packing.hpp"
#include "judge/common/os/folders.hpp"

namespace judge::sandbox {
namespace {

bool is_pipe(const os::Fd& file) {
    struct stat status {};
    return file && fstat(file.get(), &status) == 0 && S_ISFIFO(status.st_mode);
}

bool is_ready(const std::vector<pollfd>& events, int descriptor) {
    return std::ranges::any_of(
        events, [&](const pollfd& event) { return event.fd == descriptor && event.revents != 0; });
}

}  // namespace

Execution::Execution(Command command, Cell& cell, SyscallFilter* filter, std::optional<Keeper>& keeper)
    : command_(std::move(command)), cell_(cell), keeper_(keeper) {
    if (keeper_ && !keeper_->can_repeat(command_)) keeper_.reset();
    cell_.prepare(command_);
    if (!command_.input) command_.input = os::sealed_file("");
    const int errors = drains_.emplace_back([this](std::string_view bytes) { errors_.add(bytes); }).writer();
    const int output =
        is_pipe(command_.output)
            ? command_.output.get()
            : drains_.emplace_back([this](std::string_view bytes) { take_output(bytes); }).writer();

    const int printed =
        command_.output_descriptor == 1
            ? output
            : drains_.emplace_back([this](std::string_view bytes) { printed_.add(bytes); }).writer();

    Launch launch{command_,
                  cell_,
                  {command_.input.get(), printed, errors, -1},
                  cell_.cgroup().begin(command_.limits),
                  filter,
                  task_limit_for(cell_, command_.limits)};
    launch.streams.at(command_.output_descriptor) = output;
    scratch_ = cell_.open_scratch();
    if (keeper_) {
        keeper_->repeat(launch.streams);
    } else {
        keeper_.emplace(launch);
    }
    meter_.emplace(command_, cell_, keeper_->id());
}

Execution::~Execution() {
    if (!keeper_->can_repeat(command_)) keeper_.reset();
}

void Execution::expect(std::vector<pollfd>& events, Duration& deadline) const {
    events.push_back({keeper_->fd(), POLLIN, 0});
    if (is_stopping_) return;
    deadline = std::min(deadline, meter_->next_sample());
    for (const Drain& drain : drains_) {
        if (drain.resting_until() > monotonic_now()) {
            deadline = std::min(deadline, drain.resting_until());
        } else {
            events.push_back({drain.reader(), POLLIN, 0});
        }
    }
}

void Execution::advance(const std::vector<pollfd>& events) {
    for (Drain& drain : drains_) {
        if (is_ready(events, drain.reader())) drain.pump();
    }
    if (is_ready(events, keeper_->fd())) {
        hear_keeper();
    } else if (!is_stopping_ && monotonic_now() >= meter_->next_sample() && meter_->sample(scratch_)) {
        stop();
    }
}

void Execution::hear_keeper() {
    ending_ = keeper_->hear(scratch_);
    for (Drain& drain : drains_) {
        while (drain.pump()) {
        }
    }
    // Only now does a command at the other end of a pipe see it close, which makes the exit order exact.
    command_.input.close();
    command_.output.close();
}

void Execution::take_output(std::string_view bytes) {
    const std::string_view allowed = bytes.substr(0, (command_.limits.output - written_).count);
    written_.count += bytes.size();
    try {
        if (command_.output) command_.output.write(allowed);
    } catch (const HostError& error) {
        facts_.host_trouble = std::string("the program's output could not be saved: ") + error.what();
        stop();
    }
    if (written_ > command_.limits.output && !is_stopping_) {
        facts_.exceeded = Exceeded::output;
        stop();
    }
}

bool Execution::has_exited_with(int code) const {
    return WIFEXITED(ending_->wait_status) && WEXITSTATUS(ending_->wait_status) == code;
}

bool Execution::may_have_been_culled(const Facts& facts) const {
    const bool child_could_matter =
        command_.limits.processes > 1 && !(command_.is_build_step && facts.succeeded());
    return (facts.signal == SIGKILL || child_could_matter) && cell_.cgroup().may_have_lost_a_process();
}

void Execution::count_unheard_output(Bytes total) {
    if (total <= command_.limits.output || is_stopping_ || has_ended()) return;
    facts_.exceeded = Exceeded::output;
    stop();
}

void Execution::stop_for_time() {
    if (is_stopping_ || has_ended()) return;
    facts_.exceeded = Exceeded::wall;
    stop();
}

void Execution::stop() {
    if (is_stopping_ || has_ended()) return;
    keeper_->stop();
    is_stopping_ = true;
}

/// A compiler removes its files when it fails, so the disk may no longer look quite full.
void Execution::blame_full_disk() {
    struct statvfs disk {};
    if (cell_.barrier() == Barrier::namespaces || fstatvfs(scratch_.get(), &disk) != 0) return;
    const Bytes free{disk.f_bavail * disk.f_frsize};
    const bool says_so = contains(facts_.errors, "No space left on device");
    const bool is_full =
        free < (says_so ? command_.limits.scratch : 64_KiB) || (disk.f_files > 0 && disk.f_favail == 0);
    const bool has_failed = facts_.exit_code != 0 || facts_.signal != 0;
    if (is_full && (has_failed || !os::names_in(scratch_).empty())) {
        facts_.host_trouble = "the disk that holds the scratch folders is full; free some, or set TMPDIR";
    }
}

void Execution::blame_inherited_limit() {
    const std::string limit = tighter_inherited_limit(command_.limits);
    // A small stack shows only as a bad memory access, and it is too common to blame for anything else.
    if (limit.empty() || (limit == "ulimit -s" && facts_.signal != SIGSEGV)) return;
    facts_.host_trouble = "the program failed under this shell's '" + limit +
                          "', which is tighter than its own limits; start the judge without it";
}

Facts Execution::conclude() {
    const int status = ending_->wait_status;
    facts_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    facts_.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    facts_.start_error = ending_->start_error;
    facts_.errors = errors_.text();
    facts_.printed = printed_.text();
    meter_->conclude(*ending_, scratch_, facts_);
    if (facts_.exceeded == Exceeded::nothing) blame_full_disk();
    if (facts_.exceeded == Exceeded::nothing && status != 0) blame_inherited_limit();
    const bool keeps =
        command_.keeps_after_failure ? facts_.exceeded == Exceeded::nothing : facts_.succeeded();
    if (keeps && command_.keep && !copy_plain_files(scratch_, command_.keep, command_.limits.scratch)) {
        facts_.exceeded = Exceeded::scratch;
    }
    return facts_;
}

}  // namespace judge::sandbox
