#include "judge/engine/checks/structure_rules.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <map>
#include <set>

#include "judge/common/base/printable.hpp"

namespace judge::checks {
namespace {

struct Feature {
    std::string_view name;
    /// Of the facts that are a use of it.
    std::string_view kinds;
    UserMessage words;
};

const Feature& feature_named(std::string_view name) {
    static const std::vector<Feature> all{{"recursion", "", tr("recursion")},
                                          {"loops", "for while comprehension", tr("a loop")},
                                          {"for", "for", tr("a for loop")},
                                          {"while", "while", tr("a while loop")},
                                          {"comprehensions", "comprehension", tr("a comprehension")},
                                          {"globals", "global uses_global", tr("a global variable")},
                                          {"goto", "goto", std::string("goto")},
                                          {"break", "break", std::string("break")},
                                          {"continue", "continue", std::string("continue")},
                                          {"if", "if", tr("a conditional")},
                                          {"switch", "switch", tr("a switch or match")},
                                          {"lambdas", "lambda", tr("a lambda")},
                                          {"classes", "class", tr("a class or struct")},
                                          {"try", "try", std::string("try")}};
    return *std::ranges::find(all, name, &Feature::name);
}

/// Whether a rule's name is the whole of a qualified one, or its end.
bool names_it(std::string_view wanted, const std::string& full) {
    return ("." + full).ends_with("." + replace_all(wanted, "::", "."));
}

/// `math` allows `math.h` and `cmath`, and `java.util` all that is in it.
bool allows_import(std::string_view allowed, const std::string& name) {
    std::string bare(allowed);
    std::erase_if(bare, [](char c) { return c == '<' || c == '>'; });
    if (bare.ends_with(".*") || bare.ends_with(".h")) bare.resize(bare.size() - 2);
    return (name + ".").starts_with(bare + ".") || name == "c" + bare;
}

/// The facts that the rules hold for.
class Scope {
public:
    Scope(const std::string& function, const std::vector<Fact>& facts) : is_whole_(function.empty()) {
        std::multimap<std::string, std::string> callees;
        Strings waiting;
        for (const Fact& fact : facts) {
            if (!fact.target.empty()) callees.emplace(fact.owner, fact.target);
            if (fact.kind != "function" || is_whole_ || !names_it(function, fact.name)) continue;
            if (definition == nullptr) definition = &fact;
            waiting.push_back(fact.owner);
        }
        while (!waiting.empty()) {
            const std::string next = std::move(waiting.back());
            waiting.pop_back();
            if (!reached_.insert(next).second) continue;
            for (auto [call, end] = callees.equal_range(next); call != end; ++call)
                waiting.push_back(call->second);
        }
    }

    bool holds(const Fact& fact) const { return is_whole_ || reached_.contains(fact.owner); }

    /// Of the function that the rules name; null if there is none.
    const Fact* definition = nullptr;

private:
    bool is_whole_;
    std::set<std::string> reached_;
};

/// The calls that lie on a cycle. A call whose receiver is not known counts only `with_doubtful`.
std::vector<const Fact*> recursive_calls(const std::vector<Fact>& facts, bool with_doubtful) {
    std::map<std::string, std::size_t> numbers;
    const auto number_of = [&](const std::string& id) {
        return numbers.emplace(id, numbers.size()).first->second;
    };
    boost::adjacency_list<> graph;
    std::vector<const Fact*> calls;
    for (const Fact& fact : facts) {
        if (fact.owner.empty() || fact.target.empty() || (fact.kind != "call" && !with_doubtful)) continue;
        const std::size_t caller = number_of(fact.owner);
        boost::add_edge(caller, number_of(fact.target), graph);
        calls.push_back(&fact);
    }
    std::vector<std::size_t> components(boost::num_vertices(graph));
    boost::strong_components(graph, components.data());
    std::erase_if(calls, [&](const Fact* call) {
        return components[number_of(call->owner)] != components[number_of(call->target)];
    });
    return calls;
}

class RuleChecker {
public:
    RuleChecker(const StructureRules& rules, const std::vector<Fact>& facts)
        : rules_(rules), facts_(facts), scope_(rules.function, facts) {}

    std::vector<Finding> run() {
        if (!rules_.function.empty() && scope_.definition == nullptr) return {missing_function()};
        // Doubt goes in the student's favour.
        for (const std::string& name : rules_.uses) {
            if (uses_of(name, true).empty()) add_lack(feature_named(name).words);
        }
        for (const std::string& name : rules_.avoids) {
            for (const Fact* use : uses_of(name, false)) {
                const UserMessage& words = feature_named(name).words;
                add(*use, tr("this is not allowed here: {1}",
                             name == "globals" ? tr("{1} ({2})", words, shown(use->name)) : words));
            }
        }
        for (const std::string& name : rules_.calls) {
            if (calls_of(name).empty()) add_lack(tr("a call of {1}", in_quotes(name)));
        }
        for (const std::string& name : rules_.avoids_calls) {
            for (const Fact* call : calls_of(name)) {
                // The student's own function of that name is not the one that is meant.
                if (call->target.empty())
                    add(*call, tr("this is not allowed here: {1}", tr("a call of {1}", in_quotes(name))));
            }
        }
        if (rules_.imports) check_imports(*rules_.imports);
        std::ranges::stable_sort(findings_, {},
                                 [](const Finding& one) { return std::tie(one.file, one.line); });
        findings_.erase(std::unique(findings_.begin(), findings_.end()), findings_.end());
        return std::move(findings_);
    }

private:
    static std::string shown(const std::string& name) { return printable_line(clip(name, 100)); }

    void add(const Fact& at, UserMessage message) {
        findings_.push_back({at.file, at.line, std::move(message)});
    }

    void add_lack(const UserMessage& what) {
        if (scope_.definition == nullptr)
            return findings_.push_back({.message = tr("the program has to use: {1}", what)});
        add(*scope_.definition, tr("{1} has to use: {2}", in_quotes(rules_.function), what));
    }

    Finding missing_function() const {
        Strings names;
        for (const Fact& fact : facts_) {
            if (fact.kind == "function") names.push_back(fact.name.substr(fact.name.rfind('.') + 1));
        }
        const auto near = nearest(rules_.function, names);
        return {.message = near ? tr("there is no function {1}, but there is {2}", in_quotes(rules_.function),
                                     in_quotes(*near))
                                : tr("there is no function {1}", in_quotes(rules_.function))};
    }

    std::vector<const Fact*> uses_of(const std::string& feature, bool with_doubtful) const {
        std::vector<const Fact*> uses =
            feature == "recursion" ? recursive_calls(facts_, with_doubtful) : std::vector<const Fact*>();
        const std::vector<std::string_view> kinds = split_words(feature_named(feature).kinds);
        for (const Fact& fact : facts_) {
            // In a whole program, each global is named once, where it is declared.
            if (contains(kinds, fact.kind) && (fact.kind != "uses_global" || !rules_.function.empty()))
                uses.push_back(&fact);
        }
        std::erase_if(uses, [&](const Fact* use) { return !scope_.holds(*use); });
        return uses;
    }

    std::vector<const Fact*> calls_of(const std::string& name) const {
        std::vector<const Fact*> calls;
        for (const Fact& fact : facts_) {
            if (fact.kind.ends_with("call") && scope_.holds(fact) && names_it(name, fact.name))
                calls.push_back(&fact);
        }
        return calls;
    }

    void check_imports(const Strings& allowed) {
        for (const Fact& fact : facts_) {
            const auto allows = [&](const std::string& one) { return allows_import(one, fact.name); };
            if (fact.kind != "import" || std::ranges::any_of(allowed, allows)) continue;
            add(fact, allowed.empty() ? tr("{1} may not be imported, nor anything else", in_quotes(fact.name))
                                      : tr("{1} may not be imported; only these may: {2}",
                                           in_quotes(fact.name), join(allowed, ", ")));
        }
    }

    const StructureRules& rules_;
    const std::vector<Fact>& facts_;
    const Scope scope_;
    std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> breaches_of(const StructureRules& rules, const std::vector<Fact>& facts) {
    return RuleChecker(rules, facts).run();
}

}  // namespace judge::checks
