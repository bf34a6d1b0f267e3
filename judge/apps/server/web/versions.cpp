#include <algorithm>

#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/db/version_changes.hpp"
#include "judge/apps/server/web/form_values.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/apps/server/web/preview.hpp"
#include "judge/common/os/archive.hpp"

namespace judge::server {
namespace {

/// The one that the path names.
Revision verified_version(const Visit& visit, Sql& sql) {
    for (Revision& revision : revisions_of(sql, visit.posting->id)) {
        if (std::to_string(revision.version) != visit.step) continue;
        if (revision.state != Revision::State::verified)
            throw Refusal(Status::conflict, "Version " + visit.step + " is not verified.");
        return std::move(revision);
    }
    refuse_as_missing();
}

void show_newest(const Visit& visit, const report::Fields& fields, const Revision& newest) {
    const Posting& posting = *visit.posting;
    fields.set("STATE", to_string(newest.state))
        .set("VERSION", newest.version)
        .set("UPLOADED", iso_text(newest.uploaded))
        .set_optional("REPORT", newest.report)
        .set("KIND", Strings{"undecided", "AC", "WA"}.at(number_of(newest.state)))
        .show_if(newest.state == Revision::State::verifying, "LIVE")
        .show_if(newest.state == Revision::State::refused, "REFUSED");
    if (!posting.is_ready() || newest.id == posting.revision) return;
    fields.set_optional("IN_USE", std::to_string(find_revision(visit.sql, posting.revision).value().version));
    if (newest.state != Revision::State::verified) return;
    const report::Fields waiting = fields.add("WAITS").set("REGRADES", newest.regrades ? "1" : "0");
    for (const std::string& change :
         changes_under(*visit.postings().outline_of(visit.sql, newest.id), posting))
        waiting.set_optional("CHANGE", change);
}

}  // namespace

void show_versions(const Visit& visit, const report::Fields& fields) {
    std::vector<Revision> revisions = revisions_of(visit.sql, visit.posting->id);
    show_newest(visit, fields, revisions.front());
    std::erase_if(revisions, [](const Revision& one) { return one.state != Revision::State::verified; });
    for (const Revision& revision : revisions) {
        fields.add("VERSIONS")
            .set("NUMBER", revision.version)
            .set("WHEN", iso_text(revision.uploaded))
            .set("AUTHOR", find_user(visit.sql, revision.author).value().login)
            .add(revision.id == visit.posting->revision ? "USED" : "UNUSED");
    }
}

Response version_files(Visit& visit) {
    const std::vector<KeptFile> files = verified_version(visit, visit.sql).files;
    const Course& course = visit.site.backstage.course;
    if (files.size() == 1)
        return download(files[0].name, "application/octet-stream", "", course.open_needed(files[0].digest));
    os::Fd file = visit.site.backstage.shelf.toolchain().executor().store().spool_file();
    os::ZipWriter zip(file);
    for (const KeptFile& one : files) zip.add(one.name, course.open_needed(one.digest), false);
    zip.finish();
    return download("version-" + visit.step + ".zip", "application/zip", "", std::move(file));
}

Response use_version(Visit& visit) {
    auto preview = write_or_preview(visit, [&](Sql& sql) {
        const Posting posting = visit.posting_in(sql);
        Revision revision = verified_version(visit, sql);
        if (revision.id == posting.revision) return false;
        Edit(visit, assignment_values(sql, posting)).require_all_fresh();
        revision.regrades = !visit.has("regrade") || visit.flag("regrade");
        use_revision(sql, posting, revision, visit.postings().outline_of(sql, revision.id), visit.user->id);
        return true;
    });
    return preview ? std::move(*preview)
                   : done(visit, path_of(visit.posting->id) + "/settings",
                          "Version " + visit.step + " is in use.");
}

}  // namespace judge::server
