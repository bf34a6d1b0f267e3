#include "judge/problem/input/document.hpp"

#include "judge/common/base/unicode.hpp"

namespace judge::input {
namespace {

class Renderer {
public:
    explicit Renderer(bool is_json, bool is_calls = false) : is_json_(is_json), is_calls_(is_calls) {}

    std::string text;

    void write(const std::vector<Item>& items, const Document& document) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            std::visit([&](const auto& form) { write(form, document[i]); }, items[i].form);
        }
    }

    void write_fields(const Line& line, const Row& row) {
        for (std::size_t i = 0; i < row.values.size(); ++i) {
            if (i > 0) text += is_calls_ ? ", " : " ";
            write_value(line.fields[i].domain, row.values[i]);
        }
    }

private:
    void write(const Line& line, const Part& part) {
        write_fields(line, part.rows[0]);
        text += '\n';
    }

    void write(const List& list, const Part& part) {
        const std::size_t length = part.rows[0].values.size();
        if (list.is_counted) text += std::to_string(length) + (length > 0 ? " " : "");
        write_values(list.of, part.rows[0], " ");
        text += '\n';
    }

    void write(const Grid& grid, const Part& part) {
        if (is_json_) text += '[';
        for (const Row& row : part.rows) {
            if (is_json_ && &row != part.rows.data()) text += ',';
            write_values(grid.of, row, grid.is_packed ? "" : " ");
            if (!is_json_) text += '\n';
        }
        if (is_json_) text += "]\n";
    }

    void write(const Lines& lines, const Part& part) {
        // All that came before is the call of the constructor.
        if (is_calls_) text = "[" + replace_all(trim_end(text), "\n", ", ") + "]\n";
        for (const Row& row : part.rows) {
            if (is_calls_) text += '[';
            write_fields(lines.shapes[row.shape], row);
            text += is_calls_ ? "]\n" : "\n";
        }
        if (lines.end == Lines::End::by_sentinel) text += lines.sentinel + '\n';
    }

    void write(const Edges& edges, const Part& part) {
        for (const Row& row : part.rows) {
            text += std::to_string(row.values[0].number) + ' ' + std::to_string(row.values[1].number);
            if (edges.weight) {
                text += ' ';
                write_value(*edges.weight, row.values[2]);
            }
            text += '\n';
        }
    }

    void write(const Require&, const Part&) {}

    void write(const Repeat& repeat, const Part& part) {
        for (const Document& inner : part.cases) write(repeat.items, inner);
    }

    void write_values(const Domain& domain, const Row& row, std::string_view separator) {
        if (is_json_) text += '[';
        for (const Value& value : row.values) {
            if (&value != row.values.data()) text += is_json_ ? "," : separator;
            write_value(domain, value);
        }
        if (is_json_) text += ']';
    }

    void write_value(const Domain& domain, const Value& value) {
        if (domain.kind == Domain::Kind::boolean) {
            text += domain.literals[value.number];
        } else if (domain.kind == Domain::Kind::literal || domain.is_string()) {
            const std::string plain =
                domain.is_string() ? to_utf8(value.text) : domain.literals[value.number];
            text += is_json_ ? json_string(plain) : plain;
        } else {
            text += render_number(value.number, domain.decimals);
        }
    }

    bool is_json_;
    bool is_calls_;
};

}  // namespace

std::string render_number(std::int64_t number, int decimals) {
    std::string digits = std::to_string(number);
    if (decimals == 0) return digits;
    const std::size_t sign = number < 0 ? 1 : 0;
    while (digits.size() - sign <= static_cast<std::size_t>(decimals)) digits.insert(sign, "0");
    return digits.insert(digits.size() - decimals, ".");
}

std::string render(const InputSyntax& syntax, const Document& document) {
    Renderer renderer(syntax.is_json, syntax.is_calls);
    renderer.write(syntax.items, document);
    return std::move(renderer.text);
}

std::string render_row(const Line& shape, const Row& row) {
    Renderer renderer(false);
    renderer.write_fields(shape, row);
    return std::move(renderer.text);
}

}  // namespace judge::input
