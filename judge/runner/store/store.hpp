#pragma once

#include <atomic>
#include <boost/core/noncopyable.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "judge/common/base/encoding.hpp"
#include "judge/runner/store/blob.hpp"

namespace judge::store {

/// The cache: files by digest, and small records by key.
///
/// A record's key must be a digest of everything that decides it. Everything is checked as it is read, so a
/// damaged or deleted entry is only a miss. Several judges may share one store, and any thread may call it.
class Store : boost::noncopyable {
public:
    /// Past `limit`, what was used longest ago is removed when the store closes.
    Store(const std::string& folder, Bytes limit);
    ~Store();

    /// A blob with the bytes of `file`. A large one is stored; a small one is not, until it is saved.
    Blob take(const os::Fd& file);
    Blob take(const os::Fd& file, Bytes start, Bytes size);
    Blob take(std::string bytes);
    /// As `take`, as UTF-8 with LF line ends if the file is text.
    Blob take_text(const os::Fd& file);
    /// Lets `find` get the blob again.
    void save(const Blob& blob);
    std::optional<Blob> find(const Digest& digest) const;
    /// As `find`, but hashes the file only if its size or time changed since last found. Not for tests.
    std::optional<Blob> find_unless_changed(const Digest& digest);

    std::optional<std::string> load_record(const Digest& key) const;
    /// Gives up quietly on a full disk: the work is only done again.
    void save_record(const Digest& key, std::string_view record);

    /// An unnamed file on the cache's disk, for output too large for memory.
    os::Fd spool_file() const;

    /// What closing does, for a store that stays open.
    void keep_within_limit();

private:
    std::string path_of(std::string_view kind, const Digest& digest) const;
    void try_write(const std::string& path, std::string_view bytes);
    std::optional<Blob> take_stream(const std::function<bool(const ByteSink&)>& fill);
    void trim() const;

    std::string root_;
    Bytes limit_;
    std::atomic<std::uint64_t> added_ = 0;
};

/// $JUDGE_CACHE, else the XDG cache folder, else, for an account with no home of its own, a temporary folder.
std::string default_cache_folder();
/// $JUDGE_CACHE_LIMIT, else 2 GiB.
Bytes default_cache_limit();

}  // namespace judge::store
