#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/checks/registry.hpp"
#include "judge/engine/checks/source_tree.hpp"
#include "judge/engine/checks/structure_rules.hpp"

namespace judge::checks {
namespace {

class Structure final : public evaluate::Check {
public:
    explicit Structure(CheckSpec spec) : spec_(std::move(spec)) {}

    evaluate::CheckReport run(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                              const toolchain::Sources& sources, const Result& tested) const override {
        static const Regex pattern(R"(\A(.+):(\d+): (\w+) (\S+) (\S+) (\S+)\z)");
        const evaluate::SourceContext context =
            prepared.type().context_of(toolchain, prepared, sources, tested);
        const SourceTree tree(sources, context);
        const std::string output = tree.run(toolchain, spec_.kind, spec_.tools.at(sources.language->name));
        std::vector<Fact> facts;
        for (const std::string_view line : split(output, '\n')) {
            const auto match = pattern.find(line);
            if (!match) continue;
            const auto field = [&](std::size_t index) {
                return std::string(match->at(index) == "-" ? "" : match->at(index));
            };
            Fact fact{tree.own_name_of(match->at(1)),
                      static_cast<int>(parse_integer(match->at(2)).value_or(0)),
                      field(3),
                      field(4),
                      field(5),
                      field(6)};
            const auto is_imported = [&](const toolchain::SourceFile& given) {
                return os::name_of(given.name) == os::name_of(fact.name) ||
                       (fact.name + ".").starts_with(os::stem_of(given.name) + ".");
            };
            // What the problem brings may always be imported.
            if (fact.kind != "import" || std::ranges::none_of(context.files, is_imported))
                facts.push_back(std::move(fact));
        }
        return {.findings = breaches_of(spec_.structure, facts), .remark = tree.remark()};
    }

private:
    CheckSpec spec_;
};

}  // namespace

std::shared_ptr<const evaluate::Check> structure_check(const CheckSpec& spec) {
    return std::make_shared<Structure>(spec);
}

}  // namespace judge::checks
