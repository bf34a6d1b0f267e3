#pragma once

#include <boost/core/noncopyable.hpp>
#include <map>
#include <memory>
#include <mutex>

namespace judge::toolchain {

/// The runs of one program that may share a resident runtime.
enum class RuntimeScope { none, visible_tests, hidden_tests, search };

/// The resident runtimes of one program in one scope. Any thread may use it.
class RuntimeGroup {
    struct Runtime {
        std::uint64_t id = 0;
        int runs = 0;
    };

public:
    /// The sole use of a runtime. Unless `keep` is called, that runtime is never used again.
    class Lease : boost::noncopyable {
    public:
        Lease(RuntimeGroup& group, std::size_t slot);
        ~Lease();

        std::uint64_t id() const { return runtime_.id; }
        void keep() { is_kept_ = true; }

    private:
        RuntimeGroup& group_;
        std::size_t slot_;
        Runtime runtime_;
        bool is_kept_ = false;
    };

    /// Whether the next run should be tried in a runtime. After one is lost, some runs are not, and more each
    /// time, so that a program that fails often does not pay for two runs of each test.
    bool is_worth_trying();

private:
    std::mutex mutex_;
    /// By core slot.
    std::map<std::size_t, Runtime> idle_;
    std::size_t fresh_runs_left_ = 0;
    std::size_t last_pause_ = 0;
};

}  // namespace judge::toolchain
