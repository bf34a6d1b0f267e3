#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace ctemplate {
class TemplateDictionary;
}

namespace judge::report {

/// The values for a template, or for one section of it. Templates escape every value for where it stands.
class TemplateContext {
public:
    TemplateContext(ctemplate::TemplateDictionary* dictionary, bool is_korean)
        : dictionary_(dictionary), is_korean_(is_korean) {}

    /// Control characters and invalid bytes are shown as escapes.
    const TemplateContext& set(const std::string& name, std::string_view value) const;
    const TemplateContext& set(const std::string& name, std::size_t value) const {
        return set(name, std::to_string(value));
    }
    /// Also shows the section NAME_SECTION, unless the value is empty.
    const TemplateContext& set_optional(const std::string& name, std::string_view value) const;
    /// With no escapes for control characters: for valid UTF-8 that a form will send back.
    const TemplateContext& set_exact(const std::string& name, const std::string& value) const;
    /// Shows the section once more, with values of its own.
    TemplateContext add(const std::string& section) const;
    const TemplateContext& show_if(bool condition, const std::string& section) const {
        if (condition) add(section);
        return *this;
    }
    /// Fills the placeholder `{{>NAME}}` with another of the bundled templates.
    TemplateContext include(const std::string& name, const std::string& template_name) const;

protected:
    ctemplate::TemplateDictionary* dictionary_;
    bool is_korean_;
};

/// One of the templates in a `templates` folder, with its values. Text between `[[` and `]]` is translated.
class Page : public TemplateContext {
public:
    explicit Page(const std::string& name, std::string_view language = "en");

    std::string render() const;

private:
    std::string name_;
    std::shared_ptr<ctemplate::TemplateDictionary> owner_;
};

}  // namespace judge::report
