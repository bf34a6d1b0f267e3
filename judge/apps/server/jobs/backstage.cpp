#include "judge/apps/server/jobs/backstage.hpp"

#include <thread>

namespace judge::server {

Backstage::Backstage(Course& served, toolchain::Toolchain& toolchain)
    : course(served), shelf(toolchain, [this](const std::string& digest) {
          os::Fd file = course.open(digest);
          if (!file) throw HostError("the uploaded file " + digest + " is missing from the data folder");
          return file;
      }) {}

void Backstage::repeat(const std::string& what, Duration pause, const std::function<bool()>& step) {
    std::string last_trouble;
    for (;;) {
        std::unique_lock lock(mutex_);
        const std::uint64_t heard = rings_;
        lock.unlock();
        try {
            const bool has_worked = step();
            last_trouble.clear();
            lock.lock();
            if (!has_worked) bell_.wait_for(lock, pause, [&] { return rings_ != heard; });
        } catch (const std::exception& error) {
            if (std::exchange(last_trouble, error.what()) != error.what())
                tell_operator(what + ": " + last_trouble);
            std::this_thread::sleep_for(1s);
        }
    }
}

void Backstage::ring() {
    const std::lock_guard lock(mutex_);
    ++rings_;
    bell_.notify_all();
}

void Backstage::note_progress(JobId job, std::optional<Progress> progress) {
    const std::lock_guard lock(mutex_);
    progress_.erase(job);
    if (progress) progress_.emplace(job, *progress);
}

std::optional<Progress> Backstage::progress_of(JobId job) {
    const std::lock_guard lock(mutex_);
    return progress_.contains(job) ? std::optional(progress_.at(job)) : std::nullopt;
}

}  // namespace judge::server
