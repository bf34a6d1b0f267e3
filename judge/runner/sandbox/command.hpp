#pragma once

#include <optional>
#include <string>
#include <tuple>

#include "judge/common/base/text.hpp"
#include "judge/common/base/units.hpp"
#include "judge/common/os/fd.hpp"

namespace judge::sandbox {

/// Threads that a command may have beyond one for each of its processes.
inline constexpr int thread_allowance = 256;

/// Each limit covers the command's whole process tree.
struct Limits {
    Duration cpu = 1s;
    /// Time spent waiting for a core does not count.
    Duration wall = 3s;
    Bytes memory = 256_MiB;
    Bytes output = 64_MiB;
    Bytes scratch = 64_MiB;
    /// With 1, the command can start threads but no process.
    int processes = 1;

    static auto members(auto& self) {
        return std::tie(self.cpu, self.wall, self.memory, self.output, self.scratch, self.processes);
    }
};

/// Ends a step, where it stands in the output of a command that has StepLimits.
inline constexpr char step_separator = '\x1e';

/// Limits on each step of a command that runs several tests. A program can end steps as it likes, so the
/// command's own limits still bound their sum.
struct StepLimits {
    Duration cpu{};
    Duration wall{};
    /// What the first step gets on top of both, for a runtime to start.
    Duration start_up{};

    static auto members(auto& self) { return std::tie(self.cpu, self.wall, self.start_up); }
};

struct StepUsage {
    Duration cpu{};
    /// Without the time spent waiting for a core.
    Duration wall{};

    static auto members(auto& self) { return std::tie(self.cpu, self.wall); }
};

/// A folder below Sandbox::private_folder() that the command sees, read-only, at `../name`.
/// Its contents must never change once a command has used it.
struct Folder {
    std::string name;
    std::string path;

    friend bool operator==(const Folder&, const Folder&) = default;
    static auto members(auto& self) { return std::tie(self.name, self.path); }
};

/// The Folder whose files are copied into the scratch folder before the command starts.
inline constexpr std::string_view given_folder = "given";

/// A file that is put into the scratch folder, and is small enough to travel with the command. That costs far
/// less than the `given_folder`.
struct SmallFile {
    std::string name;
    std::string bytes;

    static auto members(auto& self) { return std::tie(self.name, self.bytes); }
};

/// The only Folder that a resident runtime sees when it starts.
inline constexpr std::string_view support_folder = "support";

/// How a runtime that stays runs a test. resident_runtime.hpp says what it has to do.
enum class ResidentKind {
    /// In a child, which is confined as any program is. The runtime itself is trusted.
    forks,
    /// In its own process, with its streams in memory. It is given no files, and keeps one scratch folder.
    in_place,
};

inline constexpr Bytes max_in_place_stream = 128_KiB;

/// Asks for a command to be run by a runtime that stays from test to test. It needs namespaces, a limit of
/// one process, no steps and no interaction. The result's times include the runtime's start.
struct ResidentRequest {
    /// Only commands with the same id share a runtime.
    std::uint64_t id = 0;
    ResidentKind kind = ResidentKind::forks;
    /// So many of the last arguments are the test's. The others start the runtime.
    std::size_t test_arguments = 0;

    static auto members(auto& self) { return std::tie(self.id, self.kind, self.test_arguments); }
};

/// How a command is joined to the next one of its run.
enum class PipeMode {
    none,
    /// What each prints is the other's input.
    direct,
    /// The same, through a relay that keeps the start of the dialogue.
    recorded,
};

/// One program to run. It starts in a scratch folder, the only place where it can write.
struct Command {
    Strings arguments;    // the first is the program's path
    Strings environment;  // NAME=value; HOME and TMPDIR are added
    std::vector<Folder> folders;
    Strings toolchain;  // real paths on the host that it may read, beyond the system's programs and libraries
    Limits limits;
    std::optional<StepLimits> step_limits;
    /// Calls that change a file's mode or times claim success and do nothing. Linkers need that.
    bool is_build_step = false;
    /// The descriptor whose bytes reach `output`. With 3, standard output goes to RunResult::printed.
    int output_descriptor = 1;
    PipeMode pipe_mode = PipeMode::none;
    /// For the second command of an interaction: if it ends with anything but this, the first is stopped.
    std::optional<int> accepting_exit_code;
    /// Whether `keep` is filled however the command ends.
    bool keeps_after_failure = false;
    /// If there are any, `keep` gets only these paths, and the result says what each of them is.
    Strings wanted_files;
    std::vector<SmallFile> small_files;
    std::optional<ResidentRequest> resident;

    /// Empty input when absent. A file must be open read-only, and writable by nobody.
    os::Fd input;
    /// A file receives the output, up to the limit. A pipe is handed to the program itself, with no limit.
    os::Fd output;
    /// A folder that receives the plain files left in the scratch folder, if the command exits with 0. With
    /// `wanted_files` it is a file, which costs less, and receives them one after another.
    os::Fd keep;

    static auto members(auto& self) {
        return std::tie(self.arguments, self.environment, self.folders, self.toolchain, self.limits,
                        self.step_limits, self.is_build_step, self.output_descriptor, self.pipe_mode,
                        self.accepting_exit_code, self.keeps_after_failure, self.wanted_files,
                        self.small_files, self.resident);
    }
};

/// The limit that a command went past.
enum class ExceededLimit { nothing, cpu, wall, memory, output, scratch, processes };

/// What a command left at a path that was asked for, or on the way to one.
struct LeftFile {
    enum class Kind { plain, folder, link, pipe };

    std::string name;
    Kind kind = Kind::plain;
    Bytes size;
    /// Where its bytes start in Command::keep, if they are there.
    std::optional<Bytes> kept_at;

    static auto members(auto& self) { return std::tie(self.name, self.kind, self.size, self.kept_at); }
};

/// What happened to a command. It says nothing of whose fault that was.
struct RunResult {
    ExceededLimit exceeded = ExceededLimit::nothing;
    int exit_code = 0;  // meaningful when `signal` is 0
    int signal = 0;
    /// The errno of a program that could not be started.
    int start_error = 0;
    Duration cpu{};
    Duration wall{};
    /// The part of `wall` for which it wanted to run and could not, by sampling.
    Duration starved{};
    Bytes memory;
    /// Standard error; of a long one, the start and the end.
    std::string errors;
    /// Not empty when the host ran short of memory, disk or cores, so that the rest cannot be trusted.
    std::string host_error;
    /// 0 for the first command of a run to end.
    int exit_order = 0;
    /// Its partner in an interaction had ended, and it waited for more until its input was closed.
    bool waited_for_more_input = false;
    /// Of a recorded interaction, for its first command: the lines that it printed, after "> ", and those
    /// that it was sent, after "< ".
    std::string dialogue;
    /// It was stopped for time, its own or the interaction's, while the two were still exchanging messages.
    bool was_still_interacting = false;
    /// Standard output, where that is not the command's `output`; of a long one, the start and the end.
    std::string printed;
    /// Under StepLimits: each step that ended, and then the one in which the command did.
    std::vector<StepUsage> steps;
    std::vector<LeftFile> left_files;
    /// Its resident runtime did not start, or gave up. The rest then says nothing about the program.
    bool has_runtime_failed = false;

    bool succeeded() const {
        return exceeded == ExceededLimit::nothing && exit_code == 0 && signal == 0 && start_error == 0 &&
               host_error.empty();
    }
    static auto members(auto& self) {
        return std::tie(self.exceeded, self.exit_code, self.signal, self.start_error, self.cpu, self.wall,
                        self.starved, self.memory, self.errors, self.host_error, self.exit_order,
                        self.waited_for_more_input, self.dialogue, self.was_still_interacting, self.printed,
                        self.steps, self.left_files, self.has_runtime_failed);
    }
};

}  // namespace judge::sandbox
