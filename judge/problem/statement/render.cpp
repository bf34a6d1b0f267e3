#include "judge/problem/statement/render.hpp"

#include "judge/common/base/text.hpp"

namespace judge::statement {

std::vector<Section> render(std::string_view format, std::string_view text, std::string_view language,
                            const FileAddress& address_of) {
    if (format == ".tex") return render_latex(text, language, address_of);
    if (format.starts_with(".htm")) return render_markdown(markdown_from_html(text), address_of);
    return render_markdown(text, address_of);
}

bool is_web_link(std::string_view target) {
    const std::string start = lower_case(target.substr(0, 8));
    return start.starts_with("http://") || start == "https://" || start.starts_with("mailto:") ||
           start.starts_with('#');
}

}  // namespace judge::statement
