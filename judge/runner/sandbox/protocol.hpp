#pragma once

#include <vector>

#include "judge/runner/sandbox/channel.hpp"
#include "judge/runner/sandbox/command.hpp"
#include "judge/runner/sandbox/protection.hpp"

// judge   -> spawner   Setup, once; then a Barrier and a socket for each helper it wants
// spawner -> judge     Greeting, once
// helper  -> judge     a string, once: empty, or why that barrier cannot be had
// judge   -> helper    the commands of one run, with their descriptors
// helper  -> judge     Report
//
// The judge ends everything by closing the spawner's socket, which the kernel does for it if it is killed.

namespace judge::sandbox {

/// The argument that makes the `judge` program act as the spawner, with its socket as standard input.
inline constexpr std::string_view spawner_argument = "--sandbox-spawner";

inline constexpr std::size_t most_commands_in_a_run = 4;

struct Setup {
    Strings work_places;  // folders to try, in order, for the work folder
    Strings hidden;       // real paths that no command may read

    static auto members(auto& self) { return std::tie(self.work_places, self.hidden); }
};

struct Greeting {
    std::string failure;
    std::string private_folder;
    Protection protection;  // only the parts about cgroups are known this early

    static auto members(auto& self) { return std::tie(self.failure, self.private_folder, self.protection); }
};

struct Report {
    std::string failure;
    std::vector<Facts> facts;

    static auto members(auto& self) { return std::tie(self.failure, self.facts); }
};

bool send_commands(const Channel& channel, const std::vector<Command>& commands);
std::vector<Command> unpack_commands(Message message);

}  // namespace judge::sandbox
