#include <unistd.h>

#include "judge/apps/cli/server_commands.hpp"
#include "judge/common/base/errors.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::cli {

/// Becomes `judge-server`, with the same arguments.
Exit run_server_command(const ServerCommand& /*command*/) {
    const std::string line = os::try_read("/proc/self/cmdline").value_or("");
    std::vector<char*> words;
    for (std::size_t start = 0; start < line.size(); start = line.find('\0', start) + 1)
        words.push_back(const_cast<char*>(line.data() + start));
    words.push_back(nullptr);
    const std::string program = os::parent_of(os::real_path("/proc/self/exe")) + "/judge-server";
    execv(program.c_str(), words.data());
    throw HostError(
        "cannot start " + program +
        ", which has to be beside judge (in a checkout, ./dev build makes it): " + describe_errno(errno));
}

}  // namespace judge::cli
