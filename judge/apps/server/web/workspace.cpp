#include "judge/apps/server/web/workspace.hpp"

#include <algorithm>

#include "judge/apps/server/web/drafts.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/notebook.hpp"

namespace judge::server {
namespace {

constexpr Bytes max_size_to_edit = 1_MiB;

/// Empty unless all of them can be edited, since a part of a program must not be sent for the whole.
std::vector<SourceFile> as_text(std::vector<SourceFile> files) {
    Bytes total;
    for (SourceFile& file : files) {
        total.count += file.bytes.size();
        const auto text = total <= max_size_to_edit ? decode_text(file.bytes) : std::nullopt;
        if (!text || text->find('\0') != std::string::npos || toolchain::is_notebook_name(file.name))
            return {};
        file.bytes = replace_all(*text, "\r\n", "\n");
    }
    return files;
}

/// A function with no body yet.
std::string stub_for(const LanguageChoice& choice) {
    const std::string& extension = choice.extensions.front();
    if (extension == ".py") return choice.declaration + ":\n    pass\n";
    if (extension == ".java")
        return "class Solution {\n    " + choice.declaration + " {\n        \n    }\n}\n";
    const std::string includes = extension == ".cpp" ? "#include <string>\n#include <vector>\n\n"
                                 : extension == ".c" ? "#include <stdbool.h>\n#include <stdlib.h>\n\n"
                                                     : "";
    return includes + choice.declaration + " {\n    \n}\n";
}

/// The starter files that are in no other language, if any of them is in this one.
std::vector<SourceFile> starter_for(const RequestContext& context, const LanguageChoice& choice) {
    const TaskManifest& task = context.task_manifest();
    std::vector<SourceFile> files;
    bool has_own = false;
    for (const StoredFile& file :
         std::span(task.attachments).subspan(task.first_download, task.starter_files)) {
        const std::string extension = os::extension_of(file.name);
        const auto takes_it = [&](const LanguageChoice& one) {
            return contains(one.extensions, extension) || contains(one.companions, extension);
        };
        const bool is_of_its_own_language = std::ranges::any_of(
            task.languages, [&](const LanguageChoice& one) { return contains(one.extensions, extension); });
        const bool is_own = contains(choice.extensions, extension);
        if (!is_own &&
            (is_of_its_own_language || (!takes_it(choice) && std::ranges::any_of(task.languages, takes_it))))
            continue;
        has_own |= is_own;
        files.push_back(
            {file.name, context.app.data.open_needed(file.digest).read(max_size_to_edit + Bytes{1})});
    }
    if (!has_own && task.is_function()) return {{"solution" + choice.extensions.front(), stub_for(choice)}};
    return has_own ? as_text(std::move(files)) : std::vector<SourceFile>();
}

}  // namespace

Workspace workspace_of(const RequestContext& context, const std::optional<Submission>& latest) {
    const TaskManifest& task = context.task_manifest();
    const std::vector<Draft> drafts = own_drafts(context);
    auto asked = find_submission(context.sql, SubmissionId{parse_integer(context.raw("from")).value_or(0)});
    if (asked && (asked->kind == JobKind::replay ||
                  !contains(holders_of(context.sql, *asked), context.user->id) || context.hides(*asked)))
        asked.reset();

    Workspace space;
    if (const auto& start = asked ? asked : latest) {
        Upload upload = upload_of(context.sql, start->id);
        space = {start->language, as_text(std::move(upload.files)), std::move(upload.input)};
    }
    if (asked) {
        space.taken_up = asked->id;
    } else if (!drafts.empty()) {  // even if something was sent since, or typing would replace it unseen
        std::tie(space.language, space.files) = std::tie(drafts[0].language, drafts[0].files);
    }
    if (context.has("source"))
        space = {context.raw("language"), as_text({{"", context.raw("source")}}), context.raw("input")};
    if (space.language.empty() && task.languages.size() == 1) space.language = task.languages[0].name;

    report::Json languages = report::Json::object();
    for (const LanguageChoice& choice : task.languages) {
        const std::vector<SourceFile> starter = starter_for(context, choice);
        if (space.files.empty() && choice.name == space.language) space.files = starter;
        languages[choice.name] = {{"extension", choice.extensions.front()}, {"starter", files_json(starter)}};
    }
    const auto seconds = [](Instant time) { return time.time_since_epoch().count(); };
    space.json = report::Json{{"user", context.user->id},
                              {"now", seconds(context.at)},
                              {"hidesBefore", seconds(context.hides_before.value_or(Instant()))},
                              {"files", files_json(space.files)},
                              {"isChosen", asked || context.has("source")},
                              {"languages", std::move(languages)},
                              {"drafts", drafts_json(drafts)}}
                     .dump(-1, ' ', false, report::Json::error_handler_t::replace);
    return space;
}

}  // namespace judge::server
