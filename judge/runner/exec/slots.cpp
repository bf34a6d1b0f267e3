#include "judge/runner/exec/slots.hpp"

#include <algorithm>

#include "judge/common/base/text.hpp"

namespace judge::exec {

std::size_t slot_count(os::Capacity capacity, std::size_t wanted) {
    const std::size_t fit =
        std::clamp<std::size_t>(capacity.memory.count / (512_MiB).count, 1, capacity.cores);
    return wanted == 0 ? fit : std::min(wanted, fit);
}

Slots::Slots(std::size_t count, Bytes memory) : count_(count), memory_(memory) {
    while (count > 0) free_.push_back(--count);
}

Slots::Lease::Lease(Slots& slots, Bytes memory) : slots_(slots), memory_(memory) {
    std::unique_lock lock(slots_.mutex_);
    slots_.changed_.wait(lock, [&] {
        return slots_.free_.size() == slots_.count_ ||
               (!slots_.free_.empty() && slots_.reserved_ + memory_ <= slots_.memory_);
    });
    // A slot keeps an init process and runtimes for the programs that it ran last.
    thread_local std::size_t last_index = 0;
    index_ = last_index = contains(slots_.free_, last_index) ? last_index : slots_.free_.back();
    std::erase(slots_.free_, index_);
    slots_.reserved_ = slots_.reserved_ + memory_;
}

Slots::Lease::~Lease() {
    const std::lock_guard lock(slots_.mutex_);
    slots_.free_.push_back(index_);
    slots_.reserved_ = slots_.reserved_ - memory_;
    slots_.changed_.notify_all();
}

}  // namespace judge::exec
