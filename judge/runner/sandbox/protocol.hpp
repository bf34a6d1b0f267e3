#pragma once

#include <vector>

#include "judge/runner/sandbox/channel.hpp"
#include "judge/runner/sandbox/command.hpp"
#include "judge/runner/sandbox/protection.hpp"

// judge      -> spawner     Setup, once; then a FileIsolation and a socket for each supervisor it wants
// spawner    -> judge       SpawnerReady, once
// supervisor -> judge       a string, once: empty, or why that file isolation is unavailable
// judge      -> supervisor  the commands of one run, with their descriptors
// supervisor -> judge       Report
//
// The judge ends everything by closing the spawner's socket, which the kernel does for it if it is killed.

namespace judge::sandbox {

/// The argument that makes the `judge` program act as the spawner, with its socket as standard input.
inline constexpr std::string_view spawner_argument = "--sandbox-spawner";

inline constexpr std::size_t max_commands_in_a_run = 4;

struct Setup {
    Strings work_parents;  // folders to try, in order, for the work folder
    Strings hidden;        // real paths that no command may read

    static auto members(auto& self) { return std::tie(self.work_parents, self.hidden); }
};

struct SpawnerReady {
    std::string failure;
    std::string private_folder;
    Protection protection;  // only the parts about cgroups are known this early

    static auto members(auto& self) { return std::tie(self.failure, self.private_folder, self.protection); }
};

struct Report {
    std::string failure;
    std::vector<RunResult> results;

    static auto members(auto& self) { return std::tie(self.failure, self.results); }
};

bool send_commands(const Channel& channel, const std::vector<Command>& commands);
std::vector<Command> unpack_commands(Message message);

}  // namespace judge::sandbox
