#include "judge/apps/server/identity/json_fields.hpp"

#include "judge/common/base/printable.hpp"

namespace judge::server {

nlohmann::json parse_object(std::string_view text) {
    const auto is_shallow = [](int depth, nlohmann::json::parse_event_t /*event*/,
                               nlohmann::json& /*value*/) { return depth < 32; };
    nlohmann::json parsed = nlohmann::json::parse(text, is_shallow, false);
    if (!parsed.is_object()) return nullptr;
    return parsed;
}

const nlohmann::json& member_at(const nlohmann::json& object, const std::string& key) {
    static const nlohmann::json none;
    return object.is_object() && object.contains(key) ? object[key] : none;
}

std::string text_at(const nlohmann::json& object, const std::string& key) {
    const nlohmann::json& value = member_at(object, key);
    return value.is_string() ? value.get<std::string>() : value.is_number_integer() ? value.dump() : "";
}

Strings texts_at(const nlohmann::json& object, const std::string& key) {
    Strings texts;
    // A lone value iterates as a list of one.
    for (const nlohmann::json& item : member_at(object, key)) {
        if (item.is_string()) texts.push_back(item.get<std::string>());
    }
    return texts;
}

std::string label_at(const nlohmann::json& object, const std::string& key) {
    return printable_line(trim(clip(text_at(object, key), 200)));
}

}  // namespace judge::server
