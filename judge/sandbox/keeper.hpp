#pragma once

#include <string>
#include <tuple>

#include "judge/sandbox/channel.hpp"
#include "judge/sandbox/launch.hpp"

namespace judge::sandbox {

/// The keeper's last message, sent when every process of the command has gone.
/// Before it, unless it failed, the keeper sends one empty message that carries the scratch folder.
struct Ending {
    std::string failure;
    int wait_status = 0;
    int start_error = 0;
    Duration started{};  // on the monotonic clock
    Duration ended{};
    Duration cpu{};     // of the processes that were waited for
    Bytes largest_rss;  // of any one of them, mapped files included

    static auto members(auto& self) {
        return std::tie(self.failure, self.wait_status, self.start_error, self.started, self.ended, self.cpu,
                        self.largest_rss);
    }
};

/// Starts the keeper, which runs the program until it ends or the other end of `channel` stops writing.
pid_t start_keeper(const Launch& launch, const Channel& channel);

/// Stands still while the machine sleeps, and is never stepped.
Duration monotonic_now();

}  // namespace judge::sandbox
