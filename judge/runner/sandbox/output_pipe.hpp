#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "judge/common/os/fd.hpp"

namespace judge::sandbox {

/// A pipe that a program writes to and the supervisor empties.
class OutputPipe {
public:
    explicit OutputPipe(std::function<void(std::string_view)> consume);

    /// The program's end. The supervisor holds it open too, so the pipe never reports an end of file.
    int writer() const { return pipe_.writer.get(); }
    int reader() const { return pipe_.reader.get(); }
    /// After a small read the pipe is left alone for a moment, or a program that flushes every line
    /// would pay for waking the supervisor each time.
    Duration resting_until() const { return resting_until_; }

    /// Consumes what is there, up to the pipe's capacity. False if that was nothing.
    bool pump();

private:
    os::Pipe pipe_;
    std::function<void(std::string_view)> consume_;
    Duration resting_until_{};
};

/// Keeps the start and the end of a stream of any length.
class Excerpt {
public:
    void add(std::string_view bytes);
    std::string text() const;

private:
    std::string head_;
    std::string tail_;
    bool has_gap_ = false;
};

}  // namespace judge::sandbox
