#pragma once

#include <algorithm>

#include "judge/problem/model/problem.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {

class PackageReader : public Judge {
protected:
    /// Writes the package's main file, and reads the package.
    virtual Problem read_package(const std::string& text) = 0;

    std::string errors_of(const std::string& text) {
        try {
            read_package(text);
            return "";
        } catch (const UserError& error) {
            return error.what();
        }
    }

    static Strings labels_of(const Problem& problem) {
        Strings labels;
        for (const TestSpec& test : problem.tests)
            labels.push_back(problem.label_of(test) + (test.is_visible ? " (visible)" : ""));
        return labels;
    }

    static const Group& group(const Problem& problem, const std::string& name) {
        return problem.groups.at(std::ranges::find(problem.groups, name, &Group::name) -
                                 problem.groups.begin());
    }
};

}  // namespace judge::test
