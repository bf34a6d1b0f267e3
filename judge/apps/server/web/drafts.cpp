#include "judge/apps/server/web/drafts.hpp"

#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/unicode.hpp"

namespace judge::server {
namespace {

constexpr Bytes max_draft_size = 1_MiB;
constexpr std::size_t max_draft_files = 500;

DraftPlace place_of(const RequestContext& context) {
    return {context.assignment->id, context.user->id, context.task_manifest().id, context.hides_before};
}

}  // namespace

std::vector<Draft> own_drafts(const RequestContext& context) {
    return drafts_at(context.sql, place_of(context));
}

report::Json files_json(const std::vector<SourceFile>& files) {
    report::Json list = report::Json::array();
    for (const SourceFile& file : files) list.push_back({{"name", file.name}, {"text", file.bytes}});
    return list;
}

report::Json drafts_json(const std::vector<Draft>& drafts) {
    report::Json list = report::Json::array();
    for (const Draft& draft : drafts)
        list.push_back({{"language", draft.language},
                        {"files", files_json(draft.files)},
                        {"from_exam", files_json(draft.from_exam)},
                        {"revision", draft.revision()},
                        {"saved", iso_text(draft.saved)}});
    return list;
}

Response api_drafts(RequestContext& context) {
    return json_document({{"drafts", drafts_json(own_drafts(context))}});
}

Response api_save_draft(RequestContext& context) {
    if (!context.web.drafts.allows(id_text(context.user->id)))
        throw HttpError(Status::too_many, "Drafts are being sent too often, so this one was not saved.");
    Draft draft{context.field("language"), {}, context.at};
    if (!draft.language.empty() &&
        !contains(context.task_manifest().languages, draft.language, &LanguageChoice::name))
        throw BadRequest("This problem does not take that language.");
    Bytes total;
    for (const Part* part : context.files()) {
        total.count += part->file_name.size() + part->bytes.size();
        if (total > max_draft_size || draft.files.size() == max_draft_files)
            throw HttpError(Status::too_large, "A draft holds at most 1 MiB, in 500 files.");
        if (!to_characters(part->file_name) || !to_characters(part->bytes))
            throw BadRequest("A draft holds only text, in UTF-8.");
        draft.files.push_back({part->file_name, part->bytes});
    }
    if (draft.files.empty()) throw BadRequest("A draft needs at least one file.");
    context.app.data.require_space(max_draft_size);
    context.app.data.write(
        [&](Sql& sql) { save_draft(sql, place_of(context), draft, context.field("revision")); });
    return json_response({{"revision", draft.revision()}});
}

}  // namespace judge::server
