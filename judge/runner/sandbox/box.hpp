#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/runner/sandbox/command.hpp"
#include "judge/runner/sandbox/identity.hpp"

namespace judge::sandbox {

inline constexpr std::string_view scratch_name = "scratch";
inline constexpr std::size_t max_scratch_files = 4096;

/// The host folder that holds one command's own read-only folders and its scratch folder.
class Box {
public:
    Box(std::string path, const Identity& user);

    const std::string& path() const { return path_; }
    std::string scratch() const { return path_ + "/" + std::string(scratch_name); }

    /// Makes the box hold exactly these folders. Those that it already holds cost nothing.
    void show(const std::vector<Folder>& folders);
    /// Replaces the scratch folder with an empty one.
    void renew_scratch();

private:
    std::string path_;
    Identity user_;
    std::vector<Folder> shown_;
};

/// The bytes in a scratch folder. Empty if it has too many entries, or parts that cannot be measured.
std::optional<Bytes> measure_scratch(const os::Fd& scratch);

/// Copies the plain files of a scratch folder, following no link. False if they come to more than `max`.
bool copy_plain_files(const os::Fd& scratch, const os::Fd& destination, Bytes max);

/// What lies at these paths, and at the folders above them. If `keep` is open, the plain files at the paths
/// are appended to it. Empty if those come to more than `max`.
std::optional<std::vector<LeftFile>> take_wanted_files(const os::Fd& scratch, const Strings& paths,
                                                       const os::Fd& keep, Bytes max);

/// Copies the files of a read-only folder into the current one, for the program to change as it likes.
void copy_given_files(const os::Fd& folder);
/// The same for a file that came with the command.
void write_given_file(const SmallFile& file);

}  // namespace judge::sandbox
