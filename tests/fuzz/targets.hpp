#pragma once

#include <map>
#include <stdexcept>
#include <string>

namespace judge::fuzz {

/// Takes any bytes, and gives them to each of its parsers. It throws, or crashes, only if the judge is at
/// fault.
using Target = void(std::string_view);

Target problem_or_assignment, package, statement_text, input_language, inferred_input;
Target lms_names, spreadsheet, source_code, comparer, program_replies, requests, binary_records;
Target suite_events, exported_validator, exported_course;

/// By the name of each one's folder in `corpus`.
const std::map<std::string, Target*>& targets();

inline void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(promise);
}

/// False if the parser refuses its input in the way that it documents.
template <class Refusal>
bool is_taken(const auto& parse) try {
    parse();
    return true;
} catch (const Refusal&) {
    return false;
}

/// The parts before and after the first line of `%`.
std::pair<std::string_view, std::string_view> halves(std::string_view bytes);
/// A file among a few that a problem or an assignment can name.
std::string saved(const std::string& name, std::string_view bytes);

}  // namespace judge::fuzz
