#include "judge/apps/server/web/edited_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::server {

EditedFiles::EditedFiles(const RequestContext& context, Sql& sql, const EditedFiles* earlier)
    : assignment(context.assignment_in(sql)),
      copy(working_copy_of(sql, assignment)),
      context_(context),
      sql_(sql),
      base_(earlier != nullptr && earlier->copy.base.id == copy.base.id
                ? earlier->base_
                : context.app.unpacked.get(context.app.data, context.executor(), copy.base.id,
                                           copy.base.files)),
      sizes_(base_->sizes) {
    for (const auto& [name, file] : copy.changes) {
        sizes_.erase(name);
        if (!file.digest.empty()) sizes_[name] = file.size;
    }
}

os::Fd EditedFiles::open(const std::string& name) const {
    if (!sizes_.contains(name)) return {};
    return copy.changes.contains(name) ? os::sealed_file(edited_bytes(sql_, assignment.id, name))
                                       : os::open(base_->folder->path() + "/" + name, O_RDONLY);
}

std::string EditedFiles::digest_in_base(const std::string& name) const {
    if (!base_->sizes.contains(name)) return "";
    return os::digest_of(os::open(base_->folder->path() + "/" + name, O_RDONLY)).hex();
}

std::string EditedFiles::revision_of(const std::string& name) const {
    return copy.changes.contains(name) ? copy.changes.at(name).digest : digest_in_base(name);
}

void EditedFiles::require_usable(const std::string& name) const {
    const auto parts = split(name, '/');
    const auto is_unfit = [](std::string_view part) { return part.empty() || part == "." || part == ".."; };
    bool is_usable = !name.empty() && !name.ends_with('/') && name.size() <= 250 && parts.size() <= 30 &&
                     std::ranges::none_of(parts, is_unfit) && os::readable_name(name) == name &&
                     printable_line(name) == name;
    // A name cannot be both a file's and a folder's.
    const auto below = sizes_.lower_bound(name + "/");
    is_usable = is_usable && (below == sizes_.end() || !below->first.starts_with(name + "/"));
    for (std::size_t slash = 0; is_usable && (slash = name.find('/', slash + 1)) != name.npos;)
        is_usable = !sizes_.contains(name.substr(0, slash));
    if (!is_usable) throw BadRequest(tr("The name {1} cannot be used, or is used twice.", in_quotes(name)));
}

void EditedFiles::store(const std::string& name, const std::optional<std::string>& bytes) {
    if (!sizes_.contains(name)) require_usable(name);
    if (digest_in_base(name) == (bytes ? digest_of(*bytes).hex() : "")) {
        undo_edit(sql_, assignment.id, name);
    } else {
        store_edit(sql_, copy.base, name, bytes);
    }
    sizes_.erase(name);
    if (bytes) sizes_[name] = Bytes{bytes->size()};
}

std::unique_ptr<os::TemporaryFolder> EditedFiles::lay_out() const {
    auto folder =
        std::make_unique<os::TemporaryFolder>(context_.executor().sandbox().private_folder() + "/copy-");
    for (const auto& [name, size] : sizes_) {
        const std::string path = folder->path() + "/" + name;
        os::make_folders(os::parent_of(path), 0700);
        if (copy.changes.contains(name)) {
            os::open(path, O_CREAT | O_EXCL | O_WRONLY, 0600).write(edited_bytes(sql_, assignment.id, name));
        } else {
            os::check(link((base_->folder->path() + "/" + name).c_str(), path.c_str()),
                      "cannot lay out the working copy");
        }
    }
    return folder;
}

std::vector<StoredFile> EditedFiles::pack() const {
    if (copy.changes.empty()) return copy.base.files;
    if (sizes_.empty()) throw BadRequest(tr("There are no files."));
    const std::vector<TaskManifest>& tasks = assignment.manifest->tasks;
    return pack_version(context_.app.data, context_.executor(), lay_out()->path(), copy.base.files,
                        tasks.size() == 1 ? tasks[0].id : "assignment");
}

}  // namespace judge::server
