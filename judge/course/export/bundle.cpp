#include "judge/course/export/bundle.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cstdio>

#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::exporting {
namespace {

/// Marks a folder as ours to replace. A stale hidden test left in a students' pack would be a leak.
constexpr const char* marker = "/.judge-export";

}  // namespace

os::Fd Bundle::File::open() const {
    return host_path.empty() ? contents.open() : os::open(host_path, O_RDONLY);
}

bool Bundle::has(const std::string& name) const {
    return std::ranges::find(files_, name, &File::name) != files_.end();
}

void Bundle::write(const std::string& path) const {
    os::make_output_folder(os::parent_of(path));
    if (os::extension_of(path) != ".zip") return write_folder(os::real_path(path));
    os::PendingFile pending(os::parent_of(path));
    os::ZipWriter zip(pending.fd());
    for (const File& file : files_) zip.add(file.name, file.open(), file.is_executable);
    zip.finish();
    pending.commit(path);
}

void Bundle::write_folder(const std::string& path) const {
    const bool holds_other_things =
        os::is_folder(path) ? !os::names_in(path).empty() && !os::exists(path + marker) : os::exists(path);
    if (holds_other_things)
        throw UserError({path}, "this is there already, and is not an earlier export that can be replaced",
                        "name a new folder, or a .zip file");
    const os::DeferredInterrupts whole_folder;
    const os::TemporaryFolder beside(os::parent_of(path) + "/.pending-");
    const std::string fresh = beside.path() + "/new";
    Strings names;
    for (const File& file : files_) {
        os::make_output_folder(os::parent_of(fresh + "/" + file.name));
        os::copy_bytes(file.open(), os::open(fresh + "/" + file.name, O_CREAT | O_EXCL | O_WRONLY,
                                             file.is_executable ? 0777 : 0666));
        names.push_back(file.name);
    }
    // Only what the earlier export wrote goes: somebody may have put their own work beside it.
    const std::string listed = os::try_read(path + marker).value_or("");
    for (const std::string_view name : split(listed, '\n')) {
        if (!os::escapes(name)) std::remove((path + "/").append(name).c_str());
    }
    os::make_output_folder(path);
    leaves_marker_ ? os::write_file(path + marker, join(names, "\n") + "\n")
                   : void(std::remove((path + marker).c_str()));
    for (const std::string& name : names) {
        os::make_output_folder(os::parent_of(path + "/" + name));
        os::check(std::rename((fresh + "/" + name).c_str(), (path + "/" + name).c_str()),
                  "cannot write " + name);
    }
}

}  // namespace judge::exporting
