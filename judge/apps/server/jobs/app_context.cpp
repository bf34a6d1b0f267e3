#include "judge/apps/server/jobs/app_context.hpp"

#include <thread>

namespace judge::server {

AppContext::AppContext(DataFolder& served, toolchain::Toolchain& toolchain)
    : data(served), cache(toolchain, [this](const std::string& digest) {
          os::Fd file = data.open(digest);
          if (!file) throw HostError("the uploaded file " + digest + " is missing from the data folder");
          return file;
      }) {}

void AppContext::repeat(const std::string& what, Duration pause, const std::function<bool()>& step) {
    std::string last_error;
    for (;;) {
        std::unique_lock lock(mutex_);
        const std::uint64_t seen = notifications_;
        lock.unlock();
        try {
            const bool has_worked = step();
            last_error.clear();
            lock.lock();
            if (!has_worked) changed_.wait_for(lock, pause, [&] { return notifications_ != seen; });
        } catch (const std::exception& error) {
            if (std::exchange(last_error, error.what()) != error.what())
                log_for_operator(what + ": " + last_error);
            std::this_thread::sleep_for(1s);
        }
    }
}

void AppContext::notify() {
    const std::lock_guard lock(mutex_);
    ++notifications_;
    changed_.notify_all();
}

void AppContext::set_progress(JobId job, std::optional<Progress> progress) {
    const std::lock_guard lock(mutex_);
    progress_.erase(job);
    if (progress) progress_.emplace(job, *progress);
}

std::optional<Progress> AppContext::progress_of(JobId job) {
    const std::lock_guard lock(mutex_);
    return progress_.contains(job) ? std::optional(progress_.at(job)) : std::nullopt;
}

}  // namespace judge::server
