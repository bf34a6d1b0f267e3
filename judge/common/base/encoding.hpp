#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

enum class Encoding { utf8, utf16_little, utf16_big, cp949, windows1252 };

/// The encodings to try, in order, on a file that starts with `head`.
std::vector<Encoding> likely_encodings(std::string_view head);

/// Gives the next piece of a file, and an empty one at its end.
using ByteSource = std::function<std::string_view()>;
using ByteSink = std::function<void(std::string_view)>;

/// Streams text to `sink` as UTF-8 with LF line ends and no byte-order mark.
/// False, after part may have been written, if it is not text in that encoding.
bool clean_text(const ByteSource& source, Encoding encoding, const ByteSink& sink);

/// `clean_text` in the first likely encoding that fits. Empty for binary data.
std::optional<std::string> decode_text(std::string_view bytes);

/// Changes nothing but the encoding. Empty if the bytes are not valid in `from`.
std::optional<std::string> convert_to_utf8(std::string_view bytes, Encoding from);

/// Throws HostError if the encoding lacks one of the characters.
std::string convert_from_utf8(std::string_view text, Encoding to);

bool is_ascii(std::string_view bytes);

inline constexpr std::string_view utf8_byte_order_mark = "\xEF\xBB\xBF";

}  // namespace judge
