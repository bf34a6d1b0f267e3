#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace ctemplate {
class TemplateDictionary;
}

namespace judge::report {

/// The values for a template, or for one section of it. Templates escape every value for where it stands.
class Fields {
public:
    explicit Fields(ctemplate::TemplateDictionary& dictionary) : dictionary_(&dictionary) {}

    /// Control characters and invalid bytes are shown as escapes.
    const Fields& set(const std::string& name, std::string_view value) const;
    const Fields& set(const std::string& name, std::size_t value) const {
        return set(name, std::to_string(value));
    }
    /// Also shows the section NAME_SECTION, unless the value is empty.
    const Fields& set_optional(const std::string& name, std::string_view value) const;
    /// Shows the section once more, with values of its own.
    Fields add(const std::string& section) const;
    /// Fills the place `{{>NAME}}` with another of the bundled templates.
    Fields include(const std::string& name, const std::string& template_name) const;

private:
    ctemplate::TemplateDictionary* dictionary_;
};

/// One of the templates in judge/report/pages.
class Page {
public:
    explicit Page(std::string name);

    Fields fields() const { return Fields(*dictionary_); }
    std::string render() const;

private:
    std::string name_;
    std::shared_ptr<ctemplate::TemplateDictionary> dictionary_;
};

}  // namespace judge::report
