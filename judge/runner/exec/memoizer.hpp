#pragma once

#include <map>
#include <mutex>
#include <optional>

namespace judge::exec {

/// Makes each key's value once, however many threads ask. A failure is not kept: the next to ask tries again.
template <class Key, class Value>
class Memoizer {
public:
    template <class Make>
    const Value& get(const Key& key, const Make& make) {
        Entry& entry = entry_for(key);
        const std::lock_guard lock(entry.mutex);
        if (!entry.value) entry.value.emplace(make());
        return *entry.value;
    }

private:
    struct Entry {
        std::mutex mutex;
        std::optional<Value> value;
    };

    Entry& entry_for(const Key& key) {
        const std::lock_guard lock(mutex_);
        return entries_[key];
    }

    std::mutex mutex_;
    std::map<Key, Entry> entries_;
};

}  // namespace judge::exec
