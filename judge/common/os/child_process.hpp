#pragma once

#include <boost/core/noncopyable.hpp>
#include <optional>
#include <string>

#include "judge/common/base/text.hpp"
#include "judge/common/os/fd.hpp"

namespace judge::os {

/// A trusted program, started outside the sandbox. It is killed if still running when this is destroyed.
class ChildProcess : boost::noncopyable {
public:
    struct Setup {
        Strings arguments;                   // the first is the program's path
        std::optional<Strings> environment;  // NAME=value; ours when absent
        std::string folder = ".";
        int input = -1;  // descriptors; -1 is /dev/null
        int output = -1;
        int errors = -1;
    };

    explicit ChildProcess(const Setup& setup);
    ~ChildProcess();

    int id() const { return id_; }
    /// The exit code, or minus the signal that ended it.
    int wait();
    /// Empty if it is still running after `timeout`.
    std::optional<int> wait_for(Duration timeout);

private:
    bool reap(int flags);

    int id_ = -1;
    std::optional<int> exit_status_;
};

struct CapturedOutput {
    int exit_status = 0;  // as ChildProcess::wait
    std::string output;
    std::string errors;
};

/// Runs a trusted program to its end. Throws HostError if it does not start, or outlasts `timeout`.
CapturedOutput capture(ChildProcess::Setup setup, Duration timeout);

}  // namespace judge::os
