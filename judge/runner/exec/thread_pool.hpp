#pragma once

#include <atomic>
#include <boost/core/noncopyable.hpp>
#include <cstddef>
#include <functional>

namespace judge::exec {

/// Spreads loops over a bounded number of threads. Loops may nest: an inner one takes threads as they idle.
class ThreadPool {
public:
    explicit ThreadPool(std::size_t threads) : idle_(static_cast<std::ptrdiff_t>(threads) - 1) {}

    /// Calls `job` for 0 to `count` - 1, starting them in that order. After an exception it starts no more,
    /// waits for those under way, and rethrows that of the lowest index.
    void for_each(std::size_t count, const std::function<void(std::size_t)>& job);

    /// Where several threads start loops of their own, each holds one of these while it does. It takes a
    /// place, so that the loops under way give up a thread to it.
    class Caller : boost::noncopyable {
    public:
        explicit Caller(ThreadPool& pool);
        ~Caller();

    private:
        ThreadPool& pool_;
    };

private:
    bool take_idle_thread();

    std::atomic<std::ptrdiff_t> idle_;
    std::atomic<int> callers_ = 0;
};

}  // namespace judge::exec
