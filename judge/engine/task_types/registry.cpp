#include "judge/engine/task_types/registry.hpp"

#include <algorithm>

#include "judge/problem/formats/load_problem.hpp"

/// Declares and calls the function that the type's folder defines.
#define JUDGE_TASK_TYPE(function)                    \
    [] {                                             \
        extern const evaluate::TaskType& function(); \
        return &function();                          \
    }()

namespace judge::task_types {
namespace {

class Standard final : public evaluate::TaskType {
    bool applies_to(const Problem& /*problem*/) const override { return true; }
    bool runs_whole_program() const override { return true; }
    Capabilities capabilities() const override {
        return {.name = "standard problems",
                .runs_new_input = true,
                .runs_own_input = true,
                .exports_to_icpc = true};
    }
};

}  // namespace

const formats::TaskTypeReaders& readers() {
    static const Standard standard;
    static const formats::TaskTypeReaders all{
        JUDGE_TASK_TYPE(output_only_type), JUDGE_TASK_TYPE(function_type),
        JUDGE_TASK_TYPE(class_type),       JUDGE_TASK_TYPE(suite_type),
        JUDGE_TASK_TYPE(coderunner_type),  JUDGE_TASK_TYPE(code_type),
        JUDGE_TASK_TYPE(interactive_type), JUDGE_TASK_TYPE(sql_type),
        JUDGE_TASK_TYPE(project_type),     &standard,
    };
    return all;
}

const evaluate::TaskType& type_of(const Problem& problem) {
    const auto applies = [&](const formats::TaskTypeReader* type) { return type->applies_to(problem); };
    return dynamic_cast<const evaluate::TaskType&>(**std::ranges::find_if(readers(), applies));
}

Problem load_problem(const std::string& name, const std::string& folder) {
    return formats::load_problem(name, folder, readers());
}

}  // namespace judge::task_types
