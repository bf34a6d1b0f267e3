#include "judge/engine/toolchain/class_file.hpp"

#include <map>
#include <stdexcept>

#include "judge/common/base/regex.hpp"

// The format is that of the Java Virtual Machine Specification, chapter 4.

namespace judge::toolchain {
namespace {

/// Throws std::out_of_range on a damaged file.
class ClassFileReader {
public:
    explicit ClassFileReader(std::string_view bytes) : rest_(bytes) {}

    ClassFile read() {
        if (number(4) != 0xCAFEBABE) throw std::out_of_range("no class file");
        take(4);
        read_constants();
        file_.is_interface = (number(2) & 0x0200) != 0;
        file_.name = name_at(number(2));
        if (const std::size_t superclass = number(2); superclass != 0) file_.superclass = name_at(superclass);
        take(2 * number(2));
        read_members();
        file_.methods = read_members();
        for (const Constant& constant : constants_) note(constant);
        return std::move(file_);
    }

private:
    enum Tag { utf8 = 1, class_name = 7, field = 9, method = 10, interface_method = 11, method_type = 16 };
    struct Constant {
        std::size_t tag = 0;
        std::string_view text;
        std::size_t first = 0;
        std::size_t second = 0;
    };

    std::string_view take(std::size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_ = rest_.substr(size);
        return taken;
    }

    std::size_t number(std::size_t size) {
        std::size_t value = 0;
        for (const unsigned char byte : take(size)) value = value << 8 | byte;
        return value;
    }

    std::string text_at(std::size_t index) const { return std::string(constants_.at(index).text); }
    std::string name_at(std::size_t index) const { return text_at(constants_.at(index).first); }

    void read_constants() {
        // The bytes after each tag, but for utf8's text.
        static const std::map<std::size_t, std::size_t> sizes{
            {1, 2},  {3, 4},  {4, 4},  {5, 8},  {6, 8},  {7, 2},  {8, 2},  {9, 4}, {10, 4},
            {11, 4}, {12, 4}, {15, 3}, {16, 2}, {17, 4}, {18, 4}, {19, 2}, {20, 2}};
        constants_.resize(number(2));
        for (std::size_t index = 1; index < constants_.size(); ++index) {
            Constant& constant = constants_[index];
            constant.tag = number(1);
            const std::size_t size = sizes.at(constant.tag);
            constant.first = number(2);
            constant.second = number(size - 2);
            if (constant.tag == utf8) constant.text = take(constant.first);
            if (size == 8) ++index;
        }
    }

    /// The fields or the methods. Returns their names.
    Strings read_members() {
        Strings names;
        for (std::size_t members = number(2); members > 0; --members) {
            take(2);
            names.push_back(text_at(number(2)));
            take(2);
            for (std::size_t attributes = number(2); attributes > 0; --attributes) {
                const bool is_code = text_at(number(2)) == "Code";
                const std::string_view attribute = take(number(4));
                if (is_code) note_casts(attribute);
            }
        }
        return names;
    }

    /// Without decoding the instructions, so an operand that looks like `checkcast` counts too.
    void note_casts(std::string_view code) {
        for (std::size_t at = 0; (at = code.find('\xC0', at)) != code.npos && at + 2 < code.size(); ++at) {
            const std::size_t index = ClassFileReader(code.substr(at + 1)).number(2);
            if (index >= constants_.size() || constants_[index].tag != class_name) continue;
            const std::string name = name_at(index);
            file_.cast_types.push_back(name.starts_with('[') ? name : "L" + name + ";");
        }
    }

    void note(const Constant& constant) {
        if (constant.tag == field || constant.tag == method || constant.tag == interface_method) {
            const Constant& member = constants_.at(constant.second);
            file_.references.push_back(
                {name_at(constant.first), text_at(member.first), text_at(member.second)});
        } else if (constant.tag == method_type) {
            static const Regex reference_type(R"((\[*L[^;]+;|\[+[A-Z]))");
            const std::string descriptor = text_at(constant.first);
            for (const std::string_view type : reference_type.captures(descriptor))
                file_.cast_types.emplace_back(type);
        }
    }

    std::string_view rest_;
    std::vector<Constant> constants_;
    ClassFile file_;
};

}  // namespace

std::optional<ClassFile> read_class_file(std::string_view bytes) {
    try {
        return ClassFileReader(bytes).read();
    } catch (const std::out_of_range&) {
        return std::nullopt;
    }
}

}  // namespace judge::toolchain
