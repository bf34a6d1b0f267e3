#include "judge/apps/server/jobs/teachers_limits.hpp"
#include "judge/apps/server/web/edited_files.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/input/draw.hpp"
#include "judge/problem/statement/render.hpp"

// What the editor shows beside the text while a teacher types. None of it runs a program.

namespace judge::server {
namespace {

constexpr std::size_t example_count = 4;

Strings example_inputs(const InputSyntax& syntax, std::uint64_t seed) {
    Strings examples;
    // Small ones, and a few more draws in case some come out the same.
    for (std::size_t draw = 0; draw < 3 * example_count && examples.size() < example_count; ++draw) {
        const input::DrawRequest request{key_of(seed, draw).leading_bits(), 0, 2 + 2 * std::ssize(examples),
                                         true};
        const std::string text = input::render(syntax, input::draw(syntax, request));
        if (const std::string shown = excerpt(text, 12, 120); !contains(examples, shown))
            examples.push_back(shown);
        if (text.size() > Bytes(1_MiB).count) break;
    }
    return examples;
}

}  // namespace

Response check_edited_file(RequestContext& context) {
    const EditedFiles edited(context, context.sql);
    if (!edited.sizes().contains(context.raw("name"))) throw_not_found();
    const auto folder = edited.lay_out();
    Diagnostics diagnostics;
    Strings examples;
    try {
        const classroom::Assignment loaded = load_confined(folder->path(), [&] {
            return classroom::load_assignment(folder->path() + "/" + context.raw("name"));
        });
        diagnostics = loaded.warnings;
        if (const Problem& problem = loaded.tasks.at(0).problem; problem.input && problem.path == loaded.path)
            examples = example_inputs(*problem.input, context.count("seed"));
    } catch (const UserError& error) {
        diagnostics = error.diagnostics();
    }
    Strings findings;
    for (const Diagnostic& diagnostic : diagnostics)
        findings.push_back(replace_all(to_string(diagnostic), folder->path() + "/", ""));
    return json_document({{"findings", findings}, {"examples", examples}});
}

Response preview_statement(RequestContext& context) {
    const EditedFiles edited(context, context.sql);
    const std::string name = context.raw("name");
    const auto address_of = [&](const std::string& file, statement::Use) {
        const std::string path = os::resolve(os::parent_of(name), file);
        return edited.sizes().contains(path) && type_to_show(path).starts_with("image/")
                   ? "/api/v1" + path_of(context.assignment->id) + "/copy/file?name=" + percent_encoded(path)
                   : "";
    };
    std::string html;
    for (const statement::Section& section :
         statement::render(os::extension_of(name), printable(context.raw("text")),
                           contains(name, ".ko.") ? "ko" : "en", address_of))
        html += section.html;
    return json_response({{"html", html}});
}

}  // namespace judge::server
