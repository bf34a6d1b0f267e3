#include "judge/problem/formats/task_type_reader.hpp"

#include "judge/problem/formats/input_yaml.hpp"

namespace judge::formats {

std::shared_ptr<const InputSyntax> TaskTypeReader::narrow_input(Reader& reader, const Node& root,
                                                                const Node& where) const {
    if (const Node* input = root.find("input")) return read_input(reader, *input, &where);
    reader.error(where.key_location, "'where' narrows the input's description, and there is none",
                 "add an 'input:' block");
    return nullptr;
}

const Node* TaskTypeReader::find_own_key(const Node& root) const {
    for (const std::string_view key : split_words(keys())) {
        if (const Node* own = root.find(key)) return own;
    }
    return nullptr;
}

void refuse_keys(Reader& reader, const Node& root, std::string_view keys, const std::string& subject) {
    for (const std::string_view key : split_words(keys)) {
        if (const Node* node = root.find(key))
            reader.error(node->key_location, subject + " has no '" + node->key + "'", "keep one of the two");
    }
}

}  // namespace judge::formats
