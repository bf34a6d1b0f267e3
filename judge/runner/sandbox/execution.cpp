#include "judge/runner/sandbox/execution.hpp"

#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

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

Execution::Execution(Command command, Jail& jail, SyscallFilter* filter,
                     std::optional<InitProcess>& init_process)
    : command_(std::move(command)), jail_(jail), init_process_(init_process) {
    if (init_process_ && !init_process_->can_repeat(command_)) init_process_.reset();
    jail_.prepare(command_);
    if (!command_.input) command_.input = os::sealed_file("");
    const int errors =
        output_pipes_.emplace_back([this](std::string_view bytes) { errors_.add(bytes); }).writer();
    const int output =
        is_pipe(command_.output)
            ? command_.output.get()
            : output_pipes_.emplace_back([this](std::string_view bytes) { take_output(bytes); }).writer();

    const int printed =
        command_.output_descriptor == 1
            ? output
            : output_pipes_.emplace_back([this](std::string_view bytes) { printed_.add(bytes); }).writer();

    Launch launch{command_,
                  jail_,
                  {command_.input.get(), printed, errors, -1},
                  jail_.cgroup().begin(command_.limits),
                  filter,
                  task_limit_for(jail_, command_.limits)};
    launch.streams.at(command_.output_descriptor) = output;
    scratch_ = jail_.open_scratch();
    if (init_process_) {
        init_process_->repeat(launch.streams);
    } else {
        init_process_.emplace(launch);
    }
    monitor_.emplace(command_, jail_, init_process_->id());
}

Execution::~Execution() {
    if (!init_process_->can_repeat(command_)) init_process_.reset();
}

void Execution::expect(std::vector<pollfd>& events, Duration& deadline) const {
    events.push_back({init_process_->fd(), POLLIN, 0});
    if (is_stopping_) return;
    deadline = std::min(deadline, monitor_->next_sample());
    for (const OutputPipe& output_pipe : output_pipes_) {
        if (output_pipe.resting_until() > monotonic_now()) {
            deadline = std::min(deadline, output_pipe.resting_until());
        } else {
            events.push_back({output_pipe.reader(), POLLIN, 0});
        }
    }
}

void Execution::advance(const std::vector<pollfd>& events) {
    for (OutputPipe& output_pipe : output_pipes_) {
        if (is_ready(events, output_pipe.reader())) output_pipe.pump();
    }
    if (is_ready(events, init_process_->fd())) {
        read_exit_report();
    } else if (!is_stopping_ && monotonic_now() >= monitor_->next_sample() && monitor_->sample(scratch_)) {
        stop();
    }
}

void Execution::read_exit_report() {
    exit_report_ = init_process_->receive_report(scratch_);
    for (OutputPipe& output_pipe : output_pipes_) {
        while (output_pipe.pump()) {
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
        run_result_.host_error = std::string("the program's output could not be saved: ") + error.what();
        stop();
    }
    if (written_ > command_.limits.output && !is_stopping_) {
        run_result_.exceeded = ExceededLimit::output;
        stop();
    }
}

bool Execution::has_exited_with(int code) const {
    return WIFEXITED(exit_report_->wait_status) && WEXITSTATUS(exit_report_->wait_status) == code;
}

bool Execution::may_have_been_oom_killed(const RunResult& run_result) const {
    const bool child_could_matter =
        command_.limits.processes > 1 && !(command_.is_build_step && run_result.succeeded());
    return (run_result.signal == SIGKILL || child_could_matter) && jail_.cgroup().may_have_lost_a_process();
}

void Execution::count_unread_output(Bytes total) {
    if (total <= command_.limits.output || is_stopping_ || has_ended()) return;
    run_result_.exceeded = ExceededLimit::output;
    stop();
}

void Execution::stop_for_time() {
    if (is_stopping_ || has_ended()) return;
    run_result_.exceeded = ExceededLimit::wall;
    stop();
}

void Execution::stop() {
    if (is_stopping_ || has_ended()) return;
    init_process_->stop();
    is_stopping_ = true;
}

/// A compiler removes its files when it fails, so the disk may no longer look quite full.
void Execution::blame_full_disk() {
    struct statvfs disk {};
    if (jail_.file_isolation() == FileIsolation::namespaces || fstatvfs(scratch_.get(), &disk) != 0) return;
    const Bytes free{disk.f_bavail * disk.f_frsize};
    const bool says_so = contains(run_result_.errors, "No space left on device");
    const bool is_full =
        free < (says_so ? command_.limits.scratch : 64_KiB) || (disk.f_files > 0 && disk.f_favail == 0);
    const bool has_failed = run_result_.exit_code != 0 || run_result_.signal != 0;
    if (is_full && (has_failed || !os::names_in(scratch_).empty())) {
        run_result_.host_error = "the disk that holds the scratch folders is full; free some, or set TMPDIR";
    }
}

void Execution::blame_inherited_limit() {
    const std::string limit = tighter_inherited_limit(command_.limits);
    // A small stack shows only as a bad memory access, and it is too common to blame for anything else.
    if (limit.empty() || (limit == "ulimit -s" && run_result_.signal != SIGSEGV)) return;
    run_result_.host_error = "the program failed under this shell's '" + limit +
                             "', which is tighter than its own limits; start the judge without it";
}

RunResult Execution::conclude() {
    const int status = exit_report_->wait_status;
    run_result_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    run_result_.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    run_result_.start_error = exit_report_->start_error;
    run_result_.errors = errors_.text();
    run_result_.printed = printed_.text();
    monitor_->conclude(*exit_report_, scratch_, run_result_);
    if (run_result_.exceeded == ExceededLimit::nothing) blame_full_disk();
    if (run_result_.exceeded == ExceededLimit::nothing && status != 0) blame_inherited_limit();
    const bool keeps = command_.keeps_after_failure ? run_result_.exceeded == ExceededLimit::nothing
                                                    : run_result_.succeeded();
    if (keeps && command_.keep && !copy_plain_files(scratch_, command_.keep, command_.limits.scratch)) {
        run_result_.exceeded = ExceededLimit::scratch;
    }
    return run_result_;
}

}  // namespace judge::sandbox
