#pragma once

#include "judge/common/base/regex.hpp"
#include "tests/support/caller.hpp"

namespace judge::test {

/// A page's form, to fill in and send as a browser would.
class Form {
public:
    Form(const Answer& page, std::string action) : action_(std::move(action)) {
        const std::size_t start = page.body.find("<form method=\"post\" action=\"" + action_ + "\"");
        if (start == std::string::npos) throw std::runtime_error("no form for " + action_ + ": " + page.body);
        const std::string html = page.body.substr(start, page.body.find("</form>", start) - start);
        static const Regex control(R"((?s)(<input[^>]*>|<textarea.*?</textarea>|<select.*?</select>))");
        for (const std::string_view one : control.captures(html)) read(one);
    }

    std::map<std::string, std::string> fields;

    Answer send(Caller& caller, const NamedTexts& typed = {}, const NamedTexts& files = {}) const {
        std::map<std::string, std::string> all = fields;
        for (const auto& [name, value] : typed) all[name] = value;
        return caller.send_form(action_, {all.begin(), all.end()}, files);
    }

private:
    static std::string first(const char* pattern, std::string_view html) {
        const auto match = Regex(pattern).find(html);
        std::string text(match ? match->at(1) : "");
        for (const auto& [escape, sign] :
             {std::pair("&lt;", "<"), {"&gt;", ">"}, {"&quot;", "\""}, {"&#39;", "'"}, {"&amp;", "&"}})
            text = replace_all(text, escape, sign);
        return text;
    }

    void read(std::string_view html) {
        const std::string type = first(R"x(type="(\w+)")x", html);
        if (type == "file" || (type == "checkbox" && !contains(html, " checked"))) return;
        const char* value = html.starts_with("<input")      ? R"x(value="([^"]*)")x"
                            : html.starts_with("<textarea") ? R"((?s)>\n(.*)</textarea>)"
                            : contains(html, " selected")
                                ? R"x((?|value="(\w*)" selected|<option selected>(\w+)))x"
                                : R"x(<option value="(\w*)")x";
        fields[first(R"x(name="([^"]*)")x", html)] = first(value, html);
    }

    std::string action_;
};

}  // namespace judge::test
