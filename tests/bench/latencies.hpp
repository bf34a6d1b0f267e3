#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "tests/bench/bench.hpp"
#include "tests/support/caller.hpp"

namespace judge::bench {

class Latencies {
public:
    template <class Ask>
    test::Answer time(const Ask& ask) {
        const Stopwatch watch;
        test::Answer answer = ask();
        const std::lock_guard lock(mutex_);
        milliseconds_.push_back(watch.seconds() * 1000);
        failures += answer.status >= 400 ? 1 : 0;
        return answer;
    }

    /// Returns the 99th percentile.
    double print(const char* what) {
        std::ranges::sort(milliseconds_);
        const std::size_t count = milliseconds_.size();
        fmt::print("{} {}: median {:.1f} ms, p99 {:.1f} ms, worst {:.1f} ms, {} failed\n", count, what,
                   milliseconds_[count / 2], milliseconds_[count * 99 / 100], milliseconds_.back(), failures);
        return milliseconds_[count * 99 / 100];
    }

    int failures = 0;

private:
    std::mutex mutex_;
    std::vector<double> milliseconds_;
};

}  // namespace judge::bench
