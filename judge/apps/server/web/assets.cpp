#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/bundled.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::server {
namespace {

/// Where Debian's libjs-katex and libjs-codemirror keep their files.
const std::string shared_scripts = "/usr/share/javascript/";
/// The same for node-yaml.
const std::string yaml_library = "/usr/share/nodejs/yaml/browser";

struct Asset {
    std::string type;
    std::string bytes;
    std::string tag = '"' + digest_of(bytes).hex().substr(0, 20) + '"';
};

std::string joined(const std::string& library, std::string_view names) {
    std::string bytes;
    for (const std::string_view name : split_words(names))
        bytes += os::try_read(shared_scripts + library + "/" + std::string(name)).value_or("");
    return bytes;
}

std::map<std::string, Asset> load_assets() {
    const std::string script = "text/javascript; charset=utf-8";
    const std::string style = "text/css; charset=utf-8";
    const auto own = [](const char* name) { return std::string(bundled_text(name)); };
    std::map<std::string, Asset> assets{
        {"site.css",
         {style, own("course/report/templates/style.css") + own("apps/server/templates/site.css")}},

        {"icon.svg", {"image/svg+xml", own("apps/server/templates/icon.svg")}},
        {"katex.css", {style, joined("katex", "katex.min.css")}},
        {"katex.js", {script, joined("katex", "katex.min.js")}},
        {"editor.css", {style, joined("codemirror", "lib/codemirror.css")}},
        {"editor-modes.js",
         {script, joined("codemirror", "mode/yaml/yaml.js mode/xml/xml.js mode/markdown/markdown.js")}},
        {"editor.js",
         {script,
          joined("codemirror",
                 "lib/codemirror.js addon/edit/matchbrackets.js addon/edit/closebrackets.js "
                 "addon/comment/comment.js mode/sql/sql.js addon/mode/simple.js mode/clike/clike.js "
                 "mode/python/python.js "
                 "mode/javascript/javascript.js mode/go/go.js mode/rust/rust.js mode/pascal/pascal.js")}}};
    for (const BundledFile& file : bundled_files()) {
        if (file.name.starts_with("apps/server/templates/") && file.name.ends_with(".js"))
            assets.emplace(os::name_of(std::string(file.name)), Asset{script, std::string(file.text)});
    }
    for (const std::string& path : os::expand(shared_scripts + "katex/fonts", "*.woff2"))
        assets.emplace(os::name_of(path), Asset{"font/woff2", os::try_read(path).value_or("")});
    // Its modules import each other by relative paths.
    for (const auto& [name, size] :
         os::is_folder(yaml_library) ? sizes_of_files(yaml_library) : std::map<std::string, Bytes>())
        assets.emplace(name, Asset{script, os::try_read(yaml_library + "/" + name).value_or("")});
    return assets;
}

const std::map<std::string, Asset>& assets() {
    static const std::map<std::string, Asset> all = load_assets();
    return all;
}

}  // namespace

Response asset(RequestContext& context) {
    const auto found = assets().find(context.parameter);
    if (found == assets().end()) throw_not_found();
    const Asset& file = found->second;
    const bool is_known = contains(context.request.header("if-none-match"), file.tag);
    return {is_known ? Status::not_modified : Status::ok,
            file.type,
            is_known ? "" : file.bytes,
            {{"ETag", file.tag}, {"Cache-Control", "max-age=600"}}};
}

void check_assets() {
    if (assets().at("katex.js").bytes.empty())
        log_for_operator("warning: mathematics is shown as its source; install libjs-katex");
    if (!assets().contains("dist/index.js"))
        log_for_operator("warning: problems cannot be edited in the browser; install node-yaml");
    if (assets().at("editor.js").bytes.empty())
        log_for_operator("warning: the editor is a plain box; install libjs-codemirror");
}

}  // namespace judge::server
