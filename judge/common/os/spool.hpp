#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "judge/common/os/fd.hpp"

namespace judge::os {

/// Sets bytes aside in an unnamed file, so that memory does not grow with the work. Any thread may use it.
class Spool {
public:
    struct Extent {
        Bytes offset;
        Bytes size;
    };

    explicit Spool(Fd file) : file_(std::move(file)) {}

    Extent add(std::string_view bytes) {
        const std::lock_guard lock(mutex_);
        const Extent extent{file_.size(), Bytes{bytes.size()}};
        file_.write(bytes);
        return extent;
    }

    std::string read(Extent extent) const { return file_.read_at(extent.offset, extent.size); }

private:
    Fd file_;
    std::mutex mutex_;
};

}  // namespace judge::os
