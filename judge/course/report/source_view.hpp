#pragma once

#include "judge/course/classroom/similar_pairs.hpp"
#include "judge/course/report/page.hpp"
#include "judge/course/report/translator.hpp"

// Each fills the placeholder SOURCE with numbered, highlighted lines.

namespace judge::report {

/// With each of the checks' findings below its line.
void add_source_lines(const TemplateContext& fields, const toolchain::SourceFile& file, const Result& result,
                      const Translator& translate);

/// With the lines marked that it shares with another submission.
void add_source_lines(const TemplateContext& fields, const classroom::MarkedFile& file);

/// Both versions in one, with the lines that were removed and added. False if there are none.
bool add_source_changes(const TemplateContext& fields, const toolchain::SourceFile& before,
                        const toolchain::SourceFile& after);

}  // namespace judge::report
