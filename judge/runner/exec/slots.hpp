#pragma once

#include <boost/core/noncopyable.hpp>
#include <condition_variable>
#include <mutex>
#include <vector>

#include "judge/common/base/units.hpp"
#include "judge/common/os/host.hpp"

namespace judge::exec {

/// How many programs may run at once: `wanted` (0 for as many as fit), but no more than the host has cores,
/// or half-gigabytes of memory, for.
std::size_t slot_count(os::Capacity capacity, std::size_t wanted);

/// Hands out core slots, each with a share of the host's memory.
class Slots {
public:
    Slots(std::size_t count, Bytes memory);

    class Lease : boost::noncopyable {
    public:
        /// Waits until a slot is free and the memory fits. One lease alone always fits.
        Lease(Slots& slots, Bytes memory);
        ~Lease();

        std::size_t index() const { return index_; }

    private:
        Slots& slots_;
        Bytes memory_;
        std::size_t index_ = 0;
    };

    std::size_t count() const { return count_; }

private:
    const std::size_t count_;
    const Bytes memory_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<std::size_t> free_;
    Bytes reserved_;
};

}  // namespace judge::exec
