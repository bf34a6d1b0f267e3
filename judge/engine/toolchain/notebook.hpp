#pragma once

#include "judge/engine/toolchain/toolchain.hpp"

// A Jupyter notebook is judged as one Python source, in which a comment starts each of its code cells.

namespace judge::toolchain {

inline constexpr std::string_view notebook_extension = ".ipynb";

bool is_notebook_name(const std::string& name);

/// Replaces the notebook with its code cells, as they are. Returns the defect if it cannot.
UserMessage take_code_cells(SourceFile& file);
/// Whether the source came from a notebook.
bool holds_cells(std::string_view source);
/// Whether a linter's finding on a line of cleaned cells comes only of its being a notebook.
bool is_no_fault_in_notebook(std::string_view line, std::string_view finding);
/// Whether some file has cells that `clean_cells` has not yet seen.
bool has_raw_cells(const Sources& sources);

struct CleanedCells {
    Sources sources;
    /// One for each cell that was left out.
    UserMessage warnings;
};

/// Blanks out magics, and any cell that is no valid Python. Every line keeps its number. Throws HostError.
CleanedCells clean_cells(Toolchain& toolchain, Sources sources);

}  // namespace judge::toolchain
