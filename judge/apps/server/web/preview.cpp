#include "judge/apps/server/web/preview.hpp"

#include "judge/apps/server/web/api.hpp"
#include "judge/apps/server/web/log_view.hpp"

namespace judge::server {
namespace {

constexpr std::size_t most_shown = 2000;

/// Rolls the transaction back.
struct OnlyPreviewed : std::exception {};

bool reopens_after_release(const Posting& before, const Posting& after, Instant at) {
    return disclosure_to(User(), before, at).hidden_tests && at <= after.end();
}

Response preview_page(const Visit& visit, const std::string& revision) {
    const Screen screen(visit, "preview.html", "This would change");
    screen.use("WIDE");
    const report::Fields& fields = screen.fields();
    const auto carry = [&](const std::string& name, const std::string& value) {
        fields.add("CARRIED").set("NAME", name).set_exact("VALUE", value);
    };
    for (const Part& part : visit.request.parts) {
        if (!part.file_name.empty()) {
            carry("previewed_name", percent_encoded(part.file_name));
            carry("previewed_bytes", percent_encoded(part.bytes));
        } else if (part.field != "preview") {
            carry(part.field, part.bytes);
        }
    }
    if (!revision.empty()) carry("revision", revision);
    fields.set("PATH", visit.request.path)
        .set("BACK", !visit.posting  ? "/people"
                     : visit.subject ? path_of(visit.posting->id, visit.subject->id)
                                     : path_of(visit.posting->id) + "/settings");
    for (const std::string& warning : visit.warnings) fields.set_optional("NOTE", warning);
    const std::size_t count = std::min(visit.changes->size(), most_shown);
    show_log(visit, fields, std::span(*visit.changes).first(count), LogStyle::preview);
    if (visit.changes->size() > count)
        fields.set_optional("MORE", counted(visit.changes->size() - count, "more change"));
    return screen.respond();
}

}  // namespace

std::optional<Response> write_or_preview(Visit& visit, const std::function<bool(Sql&)>& change,
                                         const std::string& revision) {
    const bool is_asked = visit.flag("preview");
    try {
        visit.write([&](Sql& sql) {
            const std::int64_t start = last_log_id(sql);
            const bool matters = change(sql);
            if (visit.posting && reopens_after_release(*visit.posting, visit.posting_in(sql), visit.at))
                visit.warnings.emplace_back(
                    "Students could already read the hidden tests that they fail, and could now submit "
                    "knowing them.");
            visit.changes = logged_after(sql, start);
            if (is_asked && (matters || visit.is_api())) throw OnlyPreviewed();
        });
    } catch (const OnlyPreviewed&) {
        return visit.is_api() ? facts_json({}) : preview_page(visit, revision);
    }
    return std::nullopt;
}

void unpack_previewed_file(Request& request) {
    const Part* name = request.part("previewed_name");
    const Part* bytes = request.part("previewed_bytes");
    if (name != nullptr && bytes != nullptr)
        request.parts.push_back({"file", percent_decoded(bytes->bytes), percent_decoded(name->bytes)});
}

}  // namespace judge::server
