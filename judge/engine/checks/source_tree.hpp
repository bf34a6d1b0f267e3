#pragma once

#include "judge/engine/evaluate/task_type.hpp"

namespace judge::checks {

/// A submission's source, with what it includes, laid out for a tool that reads it at `../source`. No other
/// file of the student's is there, so none can configure the tool.
class SourceTree {
public:
    SourceTree(const toolchain::Sources& sources, const evaluate::SourceContext& context);

    /// Runs a check's tool on it, or takes its output from the cache. Throws HostError unless the tool ran to
    /// its end.
    std::string run(toolchain::Toolchain& toolchain, const std::string& check,
                    const CheckTool& definition) const;
    /// The student's own files, under the names that they know.
    const std::vector<toolchain::SourceFile>& own_files() const { return own_; }
    /// That name, for a path that a tool has printed. Empty for any other file.
    std::string own_name_of(std::string_view path) const;
    /// Names the sources that were left out, if any.
    UserMessage remark() const;

private:
    void lay_out_java(const evaluate::SourceContext& context);
    void lay_out_others(const evaluate::SourceContext& context);
    void add_c_flags(const evaluate::SourceContext& context);
    Strings command_for(const CheckTool& definition, const toolchain::Tool& tool) const;

    const Language& language_;
    std::vector<toolchain::SourceFile> own_;
    Strings unchecked_;
    /// Starts with one for each of `own_`.
    std::vector<toolchain::SourceFile> files_;
    /// What `{sources}`, `{other_sources}` and `{source_flags}` stand for.
    Strings sources_;
    Strings other_sources_;
    Strings flags_;
};

}  // namespace judge::checks
