#include "judge/runner/sandbox/execution.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "judge/common/os/folders.hpp"

namespace judge::sandbox {
namespace {

constexpr int pipe_capacity = 1 << 20;
constexpr std::size_t kept_at_each_end = 16384;

bool is_pipe(const os::Fd& file) {
    struct stat status {};
    return file && fstat(file.get(), &status) == 0 && S_ISFIFO(status.st_mode);
}

bool is_ready(const std::vector<pollfd>& events, int descriptor) {
    return std::ranges::any_of(
        events, [&](const pollfd& event) { return event.fd == descriptor && event.revents != 0; });
}

}  // namespace

OutputPipe::OutputPipe(std::function<void(std::string_view)> consume)
    : pipe_(os::make_pipe()), consume_(std::move(consume)) {
    fcntl(reader(), F_SETFL, O_NONBLOCK);
    fcntl(reader(), F_SETPIPE_SZ, pipe_capacity);
    fchmod(writer(), 0222);  // lets any user open /dev/stdout, and only for writing
}

bool OutputPipe::drain() {
    static std::array<char, 65536> piece;
    ssize_t total = 0;
    for (ssize_t got = 0; total < pipe_capacity && (got = read(reader(), piece.data(), piece.size())) > 0;) {
        consume_({piece.data(), static_cast<std::size_t>(got)});
        total += got;
    }
    if (total < 16384) paused_until_ = monotonic_now() + 500us;
    return total > 0;
}

void Excerpt::add(std::string_view bytes) {
    const std::string_view for_head = bytes.substr(0, kept_at_each_end - head_.size());
    head_ += for_head;
    tail_ += bytes.substr(for_head.size());
    if (tail_.size() > kept_at_each_end) {
        tail_.erase(0, tail_.size() - kept_at_each_end);
        has_gap_ = true;
    }
}

std::string Excerpt::text() const { return head_ + (has_gap_ ? "\n[...]\n" : "") + tail_; }

Execution::Execution(Command command, Jail& jail, SyscallFilter* filter, std::optional<InitProcess>& init,
                     int idle_tasks)
    : command_(std::move(command)), jail_(jail), init_(init) {
    if (init_ && !init_->can_repeat(command_)) init_.reset();
    jail_.prepare(command_);
    if (!command_.input) command_.input = os::sealed_file("");

    const auto pipe_to = [this](auto consume) { return pipes_.emplace_back(consume).writer(); };
    const int errors = pipe_to([this](auto bytes) { errors_.add(bytes); });
    const int output = is_pipe(command_.output) ? command_.output.get()
                                                : pipe_to([this](auto bytes) { take_output(bytes); });
    const int printed =
        command_.output_descriptor == 1 ? output : pipe_to([this](auto bytes) { printed_.add(bytes); });

    Launch launch{command_, jail_, {command_.input.get(), printed, errors, -1}, filter};
    launch.cgroup_procs = jail_.cgroup().begin(command_.limits);
    launch.task_limit = task_limit_for(jail_, command_.limits, idle_tasks);
    launch.streams.at(command_.output_descriptor) = output;
    scratch_ = jail_.open_scratch();
    if (init_) {
        init_->repeat(launch);
    } else {
        init_.emplace(launch);
    }
    monitor_.emplace(command_, jail_, *init_);
}

Execution::~Execution() {
    if (!init_->can_repeat(command_)) init_.reset();
}

void Execution::expect(std::vector<pollfd>& events, Duration& deadline) const {
    events.push_back({init_->fd(), POLLIN, 0});
    if (is_stopping_) return;
    deadline = std::min(deadline, monitor_->next_sample());
    for (const OutputPipe& pipe : pipes_) {
        if (pipe.paused_until() > monotonic_now()) {
            deadline = std::min(deadline, pipe.paused_until());
        } else {
            events.push_back({pipe.reader(), POLLIN, 0});
        }
    }
}

void Execution::advance(const std::vector<pollfd>& events) {
    for (OutputPipe& pipe : pipes_) {
        if (is_ready(events, pipe.reader())) pipe.drain();
    }
    if (is_ready(events, init_->fd())) {
        read_exit_report();
    } else if (!is_stopping_ && monotonic_now() >= monitor_->next_sample() && monitor_->sample(scratch_)) {
        stop();
    }
}

void Execution::read_exit_report() {
    report_ = init_->receive_report(scratch_);
    for (OutputPipe& pipe : pipes_) {
        while (pipe.drain()) {
        }
    }
    // Only now does a command at the other end of a pipe see it close, which makes the exit order exact.
    command_.input.close();
    command_.output.close();
}

void Execution::take_output(std::string_view bytes) {
    const std::string_view allowed = bytes.substr(0, (command_.limits.output - written_).count);
    written_.count += bytes.size();
    if (command_.step_limits) monitor_->end_steps(std::ranges::count(allowed, step_separator));
    try {
        if (command_.output) command_.output.write(allowed);
    } catch (const HostError& error) {
        result_.host_error = std::string("the program's output could not be saved: ") + error.what();
        stop();
    }
    if (written_ > command_.limits.output && !is_stopping_) {
        result_.exceeded = ExceededLimit::output;
        stop();
    }
}

bool Execution::has_exited_with(int code) const {
    return WIFEXITED(report_->wait_status) && WEXITSTATUS(report_->wait_status) == code;
}

bool Execution::may_have_been_oom_killed(const RunResult& result) const {
    const bool child_could_matter =
        command_.limits.processes > 1 && !(command_.is_build_step && result.succeeded());
    return (result.signal == SIGKILL || child_could_matter) && jail_.cgroup().may_have_lost_a_process();
}

void Execution::count_unread_output(Bytes total) {
    if (total > command_.limits.output) stop_for(ExceededLimit::output);
}

void Execution::stop_for(ExceededLimit limit) {
    if (is_stopping_ || has_ended()) return;
    result_.exceeded = limit;
    stop();
}

void Execution::stop() {
    if (is_stopping_ || has_ended()) return;
    init_->stop();
    is_stopping_ = true;
}

/// A compiler removes its files when it fails, so the disk may no longer look quite full.
void Execution::detect_full_disk() {
    struct statvfs disk {};
    if (jail_.has_namespaces() || fstatvfs(scratch_.get(), &disk) != 0) return;
    const Bytes free{disk.f_bavail * disk.f_frsize};
    const bool says_so = contains(result_.errors, "No space left on device");
    const bool is_full =
        free < (says_so ? command_.limits.scratch : 64_KiB) || (disk.f_files > 0 && disk.f_favail == 0);
    const bool has_failed = result_.exit_code != 0 || result_.signal != 0;
    if (is_full && (has_failed || !os::names_in(scratch_).empty())) {
        result_.host_error = "the disk that holds the scratch folders is full; free some, or set TMPDIR";
    }
}

void Execution::detect_inherited_limit() {
    const std::string limit = tighter_inherited_limit(command_.limits);
    // A small stack shows only as a bad memory access, and it is too common to blame for anything else.
    if (limit.empty() || (limit == "ulimit -s" && result_.signal != SIGSEGV)) return;
    result_.host_error = "the program failed under this shell's '" + limit +
                         "', which is tighter than its own limits; start the judge without it";
}

RunResult Execution::conclude() {
    const int status = report_->wait_status;
    result_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    result_.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    result_.start_error = report_->start_error;
    result_.has_runtime_failed = report_->has_runtime_failed;
    result_.errors = errors_.text();
    result_.printed = printed_.text();
    monitor_->conclude(*report_, scratch_, result_);
    if (result_.exceeded == ExceededLimit::nothing) detect_full_disk();
    if (result_.exceeded == ExceededLimit::nothing && status != 0) detect_inherited_limit();
    if (!keep_files()) result_.exceeded = ExceededLimit::scratch;
    return result_;
}

/// False if they are too large.
bool Execution::keep_files() {
    const bool keeps =
        command_.keeps_after_failure ? result_.exceeded == ExceededLimit::nothing : result_.succeeded();
    if (!keeps) command_.keep.close();
    if (command_.wanted_files.empty())
        return !command_.keep || copy_plain_files(scratch_, command_.keep, command_.limits.scratch);
    auto files = take_wanted_files(scratch_, command_.wanted_files, command_.keep, command_.limits.scratch);
    if (files) result_.left_files = std::move(*files);
    return files.has_value();
}

}  // namespace judge::sandbox
