#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/formats/tests_yaml.hpp"

namespace judge::formats {
namespace {

constexpr std::int64_t default_random_tests = 30;

class GroupsReader {
public:
    GroupsReader(Reader& reader, const Node& root, const Strings& hardened, const TaskTypeReader& type,
                 Problem& problem)
        : reader_(reader), root_(root), hardened_(hardened), type_(type), problem_(problem) {}

    void read() {
        default_scoring_ = scoring_of(root_, Scoring::sum);
        for (const std::string key : {"samples", "tests"}) {
            const Node* node = root_.find(key);
            if (node == nullptr) continue;
            start_group(*node, {.name = key, .scoring = default_scoring_, .is_samples = key == "samples"})
                .add_written(node);
            finish_group();
        }
        const Node* groups = root_.find("groups");
        const bool uses_written_tests =
            !problem_.tests.empty() && root_.find("reference") == nullptr && !problem_.has_output_validator();
        TestsReader hidden = start_group(root_, {.name = "hidden", .scoring = default_scoring_});
        add_made_tests(hidden, root_, groups == nullptr && problem_.input && !uses_written_tests);
        finish_group();
        for (const Node& node : Reader::list(groups)) read_group(node, std::nullopt, nullptr);
        // Hardened tests were found with the arguments and data files of the problem's last test.
        for (const std::size_t index : hardened_tests_) {
            TestSpec& test = problem_.tests[index];
            TestSpec like = problem_.tests[last_stated_test_].for_new_input();
            std::tie(like.name, like.group, like.input, like.location) =
                std::tie(test.name, test.group, test.input, test.location);
            const std::string answer = like.location.file.substr(0, like.location.file.rfind('.')) + ".ans";
            if (os::is_plain_file(answer)) {
                like.answer = TextFile{answer};
            } else if (!problem_.reference && !problem_.has_output_validator()) {
                reader_.error(like.location, "this hardened test has no answer, and there is no reference",
                              "put the answer in " + os::name_of(answer) + ", or remove the test");
            }
            test = std::move(like);
        }

        for (const std::string& folder : os::expand(hardened_[0], "*/")) {
            if (!find_group(os::name_of(folder))) {
                reader_.error({folder}, "these hardened tests need a group of this name",
                              "rename the folder after their group, or remove it");
            }
        }
    }

private:
    std::optional<std::size_t> find_group(const std::string& name) const {
        const auto found = std::ranges::find(problem_.groups, name, &Group::name);
        return found == problem_.groups.end() ? std::nullopt
                                              : std::optional<std::size_t>(found - problem_.groups.begin());
    }

    TestsReader start_group(const Node& node, Group group) {
        group.location = node.location;
        if (!group.input) group.input = problem_.input;
        if (find_group(group.name))
            reader_.error(node.location, "there is already a group named " + in_quotes(group.name),
                          "choose another name");
        // A reference that is misspelt or missing has been reported, and once is enough.
        const bool may_lack_answers =
            problem_.has_output_validator() || type_.has_own_answers() ||
            std::ranges::any_of(root_.items, [](const Node& item) {
                return nearest(item.key, {"reference", "checker", "interactor"}).has_value();
            });
        return {reader_, type_, problem_, std::move(group), may_lack_answers};
    }

    Scoring scoring_of(const Node& node, Scoring fallback) {
        const auto chosen = reader_.choice(node.find("scoring"), "sum all-or-nothing min per-test");
        return chosen ? static_cast<Scoring>(*chosen % 3) : fallback;
    }

    void add_made_tests(TestsReader& tests, const Node& node, bool draws_by_default) {
        const Node* random = node.find("random");
        const bool has_default = draws_by_default && random == nullptr && node.find("generate") == nullptr;
        tests.add_drawn(reader_.integer(random, 0, 10'000).value_or(has_default ? default_random_tests : 0),
                        random != nullptr ? random->location : node.location);
        tests.add_generated(node.find("generate"));
    }

    /// Adds the hardened tests of the group just read; or drops it if it has no tests, and says that it did.
    bool finish_group() {
        const bool is_empty =
            problem_.tests.empty() || problem_.tests.back().group + 1 != problem_.groups.size();
        if (is_empty) problem_.groups.pop_back();
        if (!is_empty) last_stated_test_ = problem_.tests.size() - 1;
        for (const std::string& folder : is_empty ? Strings() : hardened_) {
            for (const std::string& file : os::expand(folder + "/" + problem_.groups.back().name, "*.in")) {
                hardened_tests_.push_back(problem_.tests.size());
                problem_.tests.push_back({.name = os::stem_of(file),
                                          .group = problem_.groups.size() - 1,
                                          .input = TextFile{file},
                                          .location = {file}});
            }
        }
        return is_empty;
    }

    /// A name is sought among the group's siblings first.
    std::vector<std::size_t> read_needs(const Node* node, const std::string& prefix,
                                        std::optional<std::size_t> parent) {
        std::vector<std::size_t> needs;
        for (const Node& item : Reader::list(node)) {
            const auto sibling = find_group(prefix + item.text);
            const auto needed = sibling ? sibling : find_group(item.text);
            if (needed && !(parent && problem_.is_within(*parent, *needed))) {
                needs.push_back(*needed);
                continue;
            }
            Strings names;
            for (const Group& group : problem_.groups) names.push_back(group.name);
            reader_.error(item.location, in_quotes(item.text) + " is not a group that ends before this one",
                          names.empty() || needed
                              ? "list the groups in the order in which they depend on each other"
                              : suggest(item.text, names));
        }
        return needs;
    }

    void read_group(const Node& node, std::optional<std::size_t> parent, const Node* outer_where) {
        if (!reader_.is_section(
                &node, "name points scoring depends_on stop_at_failure where tests random generate groups"))
            return;
        const std::size_t faults_before = reader_.diagnostics.size();
        const auto name = reader_.text(reader_.require(node, "name", "name: small"));
        if (name) check_name(reader_, node.find("name")->location, *name);
        const std::string prefix = parent ? problem_.groups[*parent].name + "/" : "";
        const std::optional<Node> where = merged(outer_where, node.find("where"));
        const bool has_groups = !Reader::list(node.find("groups")).empty();
        TestsReader tests = start_group(
            node, {.name = prefix + name.value_or("line " + std::to_string(node.location.line)),
                   .points = reader_.points(node.find("points")),
                   .scoring = scoring_of(node, has_groups ? Scoring::sum : default_scoring_),
                   .input = where ? type_.narrow_input(reader_, root_, *where) : nullptr,
                   .parent = parent,
                   .needs = read_needs(node.find("depends_on"), prefix, parent),
                   .stops_at_failure = reader_.flag(node.find("stop_at_failure")).value_or(false)});
        if (has_groups) return read_subgroups(node, where ? &*where : nullptr);
        tests.add_written(node.find("tests"));
        add_made_tests(tests, node, problem_.input && node.find("tests") == nullptr);
        if (finish_group() && reader_.diagnostics.size() == faults_before)
            reader_.error(node.location, "this group has no tests",
                          "give it 'tests', 'random', 'generate' or 'groups'");
    }

    void read_subgroups(const Node& node, const Node* where) {
        for (const char* key : {"tests", "random", "generate"}) {
            if (const Node* own = node.find(key))
                reader_.error(own->key_location, "a group holds either tests or groups",
                              "move these tests into a group of their own");
        }
        const std::size_t index = problem_.groups.size() - 1;
        for (const Node& inner : Reader::list(node.find("groups"))) read_group(inner, index, where);
    }

    /// A subgroup keeps the ranges of its parent that it does not state itself.
    static std::optional<Node> merged(const Node* outer, const Node* own) {
        if (own == nullptr) return outer != nullptr ? std::optional(*outer) : std::nullopt;
        Node where = *own;
        for (const Node& item : outer != nullptr && own->is_map() ? outer->items : std::vector<Node>()) {
            if (own->find(item.key) == nullptr) where.items.push_back(item);
        }
        return where;
    }

    Reader& reader_;
    const Node& root_;
    const Strings& hardened_;
    const TaskTypeReader& type_;
    Problem& problem_;
    Scoring default_scoring_ = Scoring::sum;
    std::vector<std::size_t> hardened_tests_;
    std::size_t last_stated_test_ = 0;
};

}  // namespace

void read_groups(Reader& reader, const Node& root, const Strings& hardened, const TaskTypeReader& type,
                 Problem& problem) {
    GroupsReader(reader, root, hardened, type, problem).read();
}

}  // namespace judge::formats
