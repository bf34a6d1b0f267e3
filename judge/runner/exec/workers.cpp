#include "judge/runner/exec/workers.hpp"

#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace judge::exec {

bool Workers::take_idle_thread() {
    for (std::ptrdiff_t idle = idle_; idle > 0;) {
        if (idle_.compare_exchange_weak(idle, idle - 1)) return true;
    }
    return false;
}

Workers::Caller::Caller(Workers& workers) : workers_(workers) {
    if (workers_.callers_++ > 0) --workers_.idle_;
}

Workers::Caller::~Caller() {
    if (--workers_.callers_ > 0) ++workers_.idle_;
}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& job) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::map<std::size_t, std::exception_ptr> failures;
    const auto do_next = [&] {
        const std::size_t index = next++;
        if (index >= count) return false;
        try {
            job(index);
        } catch (...) {
            next = count;
            const std::lock_guard lock(mutex);
            failures[index] = std::current_exception();
        }
        return true;
    };
    {
        std::vector<std::jthread> helpers;
        do {
            while (next + helpers.size() + 1 < count && take_idle_thread()) {
                helpers.emplace_back([&] {
                    while (idle_ >= 0 && do_next()) {
                    }
                    ++idle_;
                });
            }
        } while (do_next());
        ++idle_;  // while it only waits, this thread's place can serve a loop inside one of the last jobs
    }
    --idle_;
    if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

}  // namespace judge::exec
