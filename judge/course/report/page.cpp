#include "judge/course/report/page.hpp"

#include <ctemplate/template.h>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/errors.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/text.hpp"
#include "judge/common/base/user_message.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::report {
namespace {

std::string translated(std::string_view text, const std::string& language) {
    std::string done;
    for (std::size_t start = 0; (start = text.find("[[")) != text.npos;) {
        const std::size_t end = text.find("]]", start);
        done.append(text.substr(0, start)) +=
            UserMessage(text.substr(start + 2, end - start - 2), {}).in(language);
        text.remove_prefix(end + 2);
    }
    return done.append(text);
}

/// ctemplate escapes nothing unless asked to, so the request is added here, where no template can forget it.
bool load_templates(const std::string& language) {
    for (const BundledFile& file : bundled_files()) {
        if (!contains(file.name, "/templates/") || !file.name.ends_with(".html")) continue;

        const std::string name = language + "/" + os::name_of(std::string(file.name));
        const std::string text = "{{%AUTOESCAPE context=\"HTML\"}}" + translated(file.text, language);
        if (!ctemplate::StringToTemplateCache(name, text, ctemplate::DO_NOT_STRIP))
            throw HostError("the template " + name + " is faulty");
    }
    return true;
}

bool set_shared_values() {
    ctemplate::TemplateDictionary::SetGlobalValue(
        "STYLE", std::string(bundled_text("course/report/templates/style.css")));
    ctemplate::TemplateDictionary::SetGlobalValue(
        "SCRIPT", std::string(bundled_text("course/report/templates/sort.js")));
    return true;
}

}  // namespace

const TemplateContext& TemplateContext::set(const std::string& name, std::string_view value) const {
    dictionary_->SetValue(name, printable(value));
    return *this;
}

const TemplateContext& TemplateContext::set_optional(const std::string& name, std::string_view value) const {
    if (!value.empty()) add(name + "_SECTION").set(name, value);
    return *this;
}

const TemplateContext& TemplateContext::set_exact(const std::string& name, const std::string& value) const {
    dictionary_->SetValue(name, value);
    return *this;
}

TemplateContext TemplateContext::add(const std::string& section) const {
    return {dictionary_->AddSectionDictionary(section), is_korean_};
}

TemplateContext TemplateContext::include(const std::string& name, const std::string& template_name) const {
    ctemplate::TemplateDictionary* included = dictionary_->AddIncludeDictionary(name);
    included->SetFilename((is_korean_ ? "ko/" : "en/") + template_name);
    return {included, is_korean_};
}

Page::Page(const std::string& name, std::string_view language)
    : TemplateContext(new ctemplate::TemplateDictionary(name), language == "ko"),
      name_((is_korean_ ? "ko/" : "en/") + name),
      owner_(dictionary_) {
    [[maybe_unused]] static const bool has_values = set_shared_values();
    // Apart, so that English pages do not wait for the Korean catalogue.
    if (is_korean_) {
        [[maybe_unused]] static const bool has_korean = load_templates("ko");
    } else {
        [[maybe_unused]] static const bool has_english = load_templates("en");
    }
}

std::string Page::render() const {
    std::string html;
    if (!ctemplate::ExpandTemplate(name_, ctemplate::DO_NOT_STRIP, dictionary_, &html))
        throw HostError("cannot fill in the template " + name_);
    return html;
}

}  // namespace judge::report
