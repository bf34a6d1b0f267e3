#include "judge/report/page.hpp"

#include <ctemplate/template.h>

#include "judge/base/bundled.hpp"
#include "judge/base/failure.hpp"
#include "judge/base/printable.hpp"

namespace judge::report {
namespace {

constexpr std::string_view folder = "report/pages/";

/// ctemplate escapes nothing unless asked to, so the request is added here, where no template can forget it.
bool load_templates() {
    for (const BundledFile& file : bundled_files()) {
        if (!file.name.starts_with(folder) || !file.name.ends_with(".html")) continue;
        const std::string name(file.name.substr(folder.size()));
        const std::string text = "{{%AUTOESCAPE context=\"HTML\"}}" + std::string(file.text);
        if (!ctemplate::StringToTemplateCache(name, text, ctemplate::DO_NOT_STRIP))
            throw HostError("the template " + name + " is faulty");
    }
    ctemplate::TemplateDictionary::SetGlobalValue("STYLE",
                                                  std::string(bundled_text("report/pages/style.css")));
    ctemplate::TemplateDictionary::SetGlobalValue("SCRIPT",
                                                  std::string(bundled_text("report/pages/sort.js")));
    return true;
}

}  // namespace

const Fields& Fields::set(const std::string& name, std::string_view value) const {
    dictionary_->SetValue(name, printable(value));
    return *this;
}

const Fields& Fields::set_optional(const std::string& name, std::string_view value) const {
    if (!value.empty()) add(name + "_SECTION").set(name, value);
    return *this;
}

Fields Fields::add(const std::string& section) const {
    return Fields(*dictionary_->AddSectionDictionary(section));
}

Fields Fields::include(const std::string& name, const std::string& template_name) const {
    ctemplate::TemplateDictionary* included = dictionary_->AddIncludeDictionary(name);
    included->SetFilename(template_name);
    return Fields(*included);
}

Page::Page(std::string name)
    : name_(std::move(name)), dictionary_(std::make_shared<ctemplate::TemplateDictionary>(name_)) {
    [[maybe_unused]] static const bool is_loaded = load_templates();
}

std::string Page::render() const {
    std::string html;
    if (!ctemplate::ExpandTemplate(name_, ctemplate::DO_NOT_STRIP, dictionary_.get(), &html))
        throw HostError("cannot fill in the template " + name_);
    return html;
}

}  // namespace judge::report
