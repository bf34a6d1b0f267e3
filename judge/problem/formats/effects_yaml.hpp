#pragma once

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// The keys of a written test that `read_effects` and `read_transcript` read.
inline constexpr std::string_view effect_keys = "expected_files exit_code stderr";
inline constexpr std::string_view transcript_keys = "transcript transcript_file";

inline constexpr std::size_t max_files_of_a_test = 1000;
bool can_name_test_file(const std::string& name);

/// `given_files`: a folder, or a map from names to contents.
void read_given_files(Reader& reader, const Node* node, TestSpec& test);
/// For a test whose arguments and given files have been read. What it leaves out is for the reference to
/// give. False if it is a plain test, with none of these keys.
bool read_effects(Reader& reader, const Node& node, const Problem& problem, TestSpec& test);
/// Sets the test's input and answer, if it has a transcript.
void read_transcript(Reader& reader, const Node& node, TestSpec& test);

}  // namespace judge::formats
