#include "judge/apps/server/db/drafts.hpp"

#include <algorithm>

#include "judge/apps/server/db/codec.hpp"
#include "judge/common/base/packing.hpp"

namespace judge::server {

std::string Draft::revision() const { return key_of(files).hex().substr(0, 16); }

std::vector<Draft> drafts_at(Sql& sql, const DraftPlace& place) {
    std::vector<Draft> drafts;
    for (const Row& row :
         sql.all("SELECT language, files, saved FROM drafts WHERE assignment = ? AND user = ? "
                 "AND task = ? AND saved >= ? ORDER BY is_of_exam != ?",
                 place.assignment, place.user, place.task, place.hides_before.value_or(Instant()),
                 place.hides_before.has_value())) {
        Draft draft{row[0].text(), decode<std::vector<SourceFile>>(row[1].text()), row[2].instant()};
        const auto known = std::ranges::find(drafts, draft.language, &Draft::language);
        if (known == drafts.end()) {
            drafts.push_back(std::move(draft));
        } else if (draft.saved >= known->saved && draft.revision() != known->revision()) {
            known->from_exam = std::move(draft.files);
        }
    }
    std::ranges::stable_sort(drafts, std::greater(), &Draft::saved);
    return drafts;
}

void save_draft(Sql& sql, const DraftPlace& place, const Draft& draft, const std::string& base) {
    for (const Draft& stored : drafts_at(sql, place)) {
        if (stored.language == draft.language && stored.revision() != base &&
            stored.revision() != draft.revision())
            throw Conflict("The draft has changed since that revision, so nothing was saved.");
    }
    // Whoever saves after an exam has been offered what they typed during it.
    sql.run(
        "DELETE FROM drafts WHERE assignment = ? AND user = ? AND task = ? AND language = ? AND is_of_exam",
        place.assignment, place.user, place.task, draft.language);
    sql.run("REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?, ?)", place.assignment, place.user, place.task,
            draft.language, place.hides_before.has_value(), draft.saved, Binary{encode(draft.files)});
}

}  // namespace judge::server
