#pragma once

#include "judge/apps/server/db/working_copies.hpp"
#include "judge/apps/server/web/request_context.hpp"

namespace judge::server {

/// The files of the request's assignment's working copy, as `sql` has them. Methods throw HttpError.
class EditedFiles {
public:
    /// `earlier` lends its unpacked base, so that a write need not wait for that.
    EditedFiles(const RequestContext& context, Sql& sql, const EditedFiles* earlier = nullptr);

    const CourseAssignment assignment;
    const WorkingCopy copy;

    const std::map<std::string, Bytes>& sizes() const { return sizes_; }
    /// An empty Fd if there is no such file.
    os::Fd open(const std::string& name) const;
    /// Names the file's contents. Empty if there is no such file.
    std::string revision_of(const std::string& name) const;

    /// With no bytes, it removes the file. Only within a write.
    void store(const std::string& name, const std::optional<std::string>& bytes);

    /// A folder with all of them, which must not be written to.
    std::unique_ptr<os::TemporaryFolder> lay_out() const;
    /// As a new version's.
    std::vector<StoredFile> pack() const;

private:
    std::string digest_in_base(const std::string& name) const;
    void require_usable(const std::string& name) const;

    const RequestContext& context_;
    Sql& sql_;
    std::shared_ptr<const UnpackedVersions::Unpacked> base_;
    std::map<std::string, Bytes> sizes_;
};

}  // namespace judge::server
