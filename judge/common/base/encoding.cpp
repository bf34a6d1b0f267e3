#include "judge/common/base/encoding.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <utility>

#include "judge/common/base/errors.hpp"

namespace judge {
namespace {

const char* name_of(Encoding encoding) {
    static constexpr std::array names{"UTF-8", "UTF-16LE", "UTF-16BE", "CP949", "CP1252"};
    return names.at(static_cast<std::size_t>(encoding));
}

bool is_wide(Encoding encoding) {
    return encoding == Encoding::utf16_little || encoding == Encoding::utf16_big;
}

/// Converts piece by piece, carrying over a character that is split between pieces.
class Converter {
public:
    explicit Converter(Encoding from, Encoding to = Encoding::utf8) : to_(to), from_(from) {}
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;
    ~Converter() {
        if (handle_ != nullptr) iconv_close(handle_);
    }

    std::optional<std::string> convert(std::string_view piece) {
        if (!is_wide(from_) && !is_wide(to_) && pending_.empty() && is_ascii(piece))
            return std::string(piece);
        pending_ += piece;
        std::string converted(pending_.size() * 3, '\0');
        char* in = pending_.data();
        char* out = converted.data();
        std::size_t in_left = pending_.size();
        std::size_t out_left = converted.size();
        if (iconv(handle(), &in, &in_left, &out, &out_left) == SIZE_MAX && errno != EINVAL)
            return std::nullopt;
        pending_.erase(0, pending_.size() - in_left);
        converted.resize(converted.size() - out_left);
        return converted;
    }

    bool is_between_characters() const { return pending_.empty(); }

private:
    iconv_t handle() {
        if (handle_ != nullptr) return handle_;
        iconv_t opened = iconv_open(name_of(to_), name_of(from_));
        if (reinterpret_cast<std::intptr_t>(opened) == -1) {
            throw_system_error(std::string("cannot convert from ") + name_of(from_) + " to " + name_of(to_));
        }
        return handle_ = opened;
    }

    Encoding to_;
    Encoding from_;
    iconv_t handle_ = nullptr;
    std::string pending_;
};

/// Turns CRLF and a lone CR into LF. `after_return` carries over between pieces.
void unify_line_ends(std::string& text, bool& after_return) {
    if (!after_return && text.find('\r') == std::string::npos) return;
    std::size_t kept = 0;
    for (const char c : text) {
        const bool completes_pair = std::exchange(after_return, c == '\r') && c == '\n';
        if (!completes_pair) text[kept++] = c == '\r' ? '\n' : c;
    }
    text.resize(kept);
}

/// UTF-16 with no mark shows as mostly printable ASCII, with a zero on the same side of each character.
bool looks_like_utf16(std::string_view head, std::size_t zero_side) {
    std::size_t plain = 0;
    const std::size_t pairs = std::min<std::size_t>(head.size() / 2, 512);
    for (std::size_t i = 0; i < pairs; ++i) {
        const char other = head[2 * i + 1 - zero_side];
        if (head[2 * i + zero_side] == 0 && (other >= ' ' || (other >= '\t' && other <= '\r'))) ++plain;
    }
    return pairs >= 2 && plain * 3 >= pairs * 2;
}

/// The CP949 bytes of 홀 and 짝 are valid UTF-8 too, for Ȧ and ¦. If every character is of that kind, and one
/// is a sign that hardly any text uses, it is Hangul.
bool is_hangul_in_disguise(std::string_view bytes) {
    bool has_rare_sign = false;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (static_cast<signed char>(bytes[at]) >= 0) continue;
        const std::string_view pair = bytes.substr(at++, 2);
        if (pair.size() < 2 || pair < "\xC2" || pair >= "\xC9" || pair.substr(1) < "\xA1" ||
            pair.substr(1) >= "\xC0")
            return false;
        has_rare_sign |= pair >= "\xC7" || pair == "¦" || pair == "¤" || pair == "¨" || pair == "¸";
    }
    return has_rare_sign;
}

/// UTF-8 with a few stray bytes, as when a line was pasted from elsewhere, has more Hangul than strays. Read
/// as Windows-1252, every one of its words would be wrong.
std::optional<std::string> without_strays(std::string_view bytes) {
    std::string text;
    std::ptrdiff_t lead = 0;
    for (utf8proc_int32_t code = 0; !bytes.empty();) {
        const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                             std::ssize(bytes), &code);
        lead += length < 0 ? -1 : length >= 3 ? 1 : 0;
        text += length < 0 ? "?" : bytes.substr(0, length);
        bytes.remove_prefix(length < 0 ? 1 : length);
    }
    return lead > 0 ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace

bool is_ascii(std::string_view bytes) {
    unsigned char seen = 0;
    for (const char byte : bytes) seen |= static_cast<unsigned char>(byte);
    return seen < 0x80;
}

std::vector<Encoding> likely_encodings(std::string_view head) {
    if (head.starts_with("\xFF\xFE") || looks_like_utf16(head, 1)) return {Encoding::utf16_little};
    if (head.starts_with("\xFE\xFF") || looks_like_utf16(head, 0)) return {Encoding::utf16_big};
    if (is_hangul_in_disguise(head)) return {Encoding::cp949, Encoding::utf8, Encoding::windows1252};
    return {Encoding::utf8, Encoding::cp949, Encoding::windows1252};
}

bool clean_text(const ByteSource& source, Encoding encoding, const ByteSink& sink) {
    Converter converter(encoding);
    bool at_start = true;
    bool after_return = false;
    for (std::string_view piece = source(); !piece.empty(); piece = source()) {
        auto text = converter.convert(piece);
        if (!text || text->find('\0') != std::string::npos) return false;
        if (text->empty()) continue;
        if (std::exchange(at_start, false) && text->starts_with(utf8_byte_order_mark)) {
            text->erase(0, utf8_byte_order_mark.size());
        }
        unify_line_ends(*text, after_return);
        sink(*text);
    }
    return converter.is_between_characters();
}

std::optional<std::string> convert_to_utf8(std::string_view bytes, Encoding from) {
    Converter converter(from);
    auto text = converter.convert(bytes);
    return converter.is_between_characters() ? text : std::nullopt;
}

std::string convert_from_utf8(std::string_view text, Encoding to) {
    const auto converted = Converter(Encoding::utf8, to).convert(text);
    if (!converted) throw HostError(std::string("the text cannot be written in ") + name_of(to));
    return *converted;
}

std::optional<std::string> decode_text(std::string_view bytes) {
    for (const Encoding encoding : likely_encodings(bytes)) {
        const bool may_have_strays = encoding == Encoding::windows1252 && bytes.find('\0') == bytes.npos;
        if (const auto cleaned = may_have_strays ? without_strays(bytes) : std::nullopt)
            return decode_text(*cleaned);
        std::string text;
        std::string_view rest = bytes;
        const auto whole = [&] { return std::exchange(rest, {}); };
        if (clean_text(whole, encoding, [&](std::string_view piece) { text += piece; })) return text;
    }
    return std::nullopt;
}

}  // namespace judge
