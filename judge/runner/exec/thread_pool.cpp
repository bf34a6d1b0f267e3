#include "judge/runner/exec/thread_pool.hpp"

#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace judge::exec {

bool ThreadPool::take_idle_thread() {
    for (std::ptrdiff_t idle = idle_; idle > 0;) {
        if (idle_.compare_exchange_weak(idle, idle - 1)) return true;
    }
    return false;
}

ThreadPool::Caller::Caller(ThreadPool& pool) : pool_(pool) {
    if (pool_.callers_++ > 0) --pool_.idle_;
}

ThreadPool::Caller::~Caller() {
    if (--pool_.callers_ > 0) ++pool_.idle_;
}

void ThreadPool::for_each(std::size_t count, const std::function<void(std::size_t)>& job) {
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
        std::vector<std::jthread> workers;
        do {
            while (next + workers.size() + 1 < count && take_idle_thread()) {
                workers.emplace_back([&] {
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
