#include <yaml-cpp/yaml.h>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/task_type.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/task_types/sql/tables.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::task_types {
namespace {

/// The exit code of run_sql.py for a fault in the schema or a test's data.
constexpr int set_up_failed = 3;

struct SqlSettings {
    store::Blob schema;
    std::optional<store::Blob> database;
    RowRules rules;
};

const SqlSettings& sql_settings_of(const Problem& problem) {
    return std::any_cast<const SqlSettings&>(problem.type_settings);
}

/// A path, or `{text: ...}`.
std::string read_statements(formats::Reader& reader, const formats::Node* node, Problem& problem) {
    if (node == nullptr) return "";
    if (node->is_map() && reader.is_section(node, "text"))
        return reader.text(reader.require(*node, "text", "text: create table t (n integer);")).value_or("");
    if (contains(node->text, ";") || contains(node->text, "(")) return node->text;
    const auto path = reader.path(node);
    if (!path) return "";
    problem.type_paths.push_back(*path);
    const auto text = decode_text(os::read_user_file(*path, 64_MiB));
    if (!text)
        reader.expected(*node, "a file of SQL statements",
                        "a file that SQLite has made goes under 'database'");
    return text.value_or("");
}

/// The submission is SQL. A test's input fills the tables, and the reference gives the rows and tables to
/// expect.
class Sql final : public evaluate::TaskType {
    std::string_view keys() const override { return "sql"; }
    std::string_view input_extension() const override { return ".sql"; }
    bool applies_to(const Problem& problem) const override {
        return problem.type_settings.type() == typeid(SqlSettings);
    }
    Capabilities capabilities() const override { return {.name = "SQL problems", .runs_new_input = true}; }

    const formats::Node* find_own_key(const formats::Node& root) const override {
        const formats::Node* reference = root.find("reference");
        const bool is_sql = reference != nullptr && os::extension_of(reference->text) == ".sql";
        return root.find("sql") != nullptr || !is_sql ? root.find("sql") : reference;
    }

    void read(formats::Reader& reader, const formats::Node& root, Problem& problem) const override {
        formats::refuse_keys(reader, root, "input checker interactor passes files include libraries",
                             "an SQL problem");
        const formats::Node* node = root.find("sql");
        const bool is_detailed = node != nullptr && node->is_map() &&
                                 reader.is_section(node, "schema database ordered column_names");
        SqlSettings settings{
            store::Blob(read_statements(reader, is_detailed ? node->find("schema") : node, problem))};
        if (const auto path = is_detailed ? reader.path(node->find("database")) : std::nullopt) {
            settings.database = store::Blob(os::read_user_file(*path, 256_MiB));
            problem.type_paths.push_back(*path);
        }
        if (is_detailed)
            settings.rules = {.checks_column_names = reader.flag(node->find("column_names")).value_or(false),
                              .is_ordered = reader.flag(node->find("ordered"))};
        problem.type_fingerprint +=
            key_of(settings.schema.digest(), settings.database.value_or(store::Blob()).digest()).hex();
        problem.type_settings = std::move(settings);
        formats::add_sql_language(problem);
        problem.allowed_languages = {"sql"};
    }

    /// With no tests, the schema's own rows are the one test.
    void finish_reading(formats::Reader& /*reader*/, const formats::Node& root,
                        Problem& problem) const override {
        if (!problem.groups.empty() || !problem.reference) return;
        problem.groups.push_back({.name = "tests", .location = root.location});
        problem.tests.push_back({.name = "01", .location = root.location});
    }

    void write(const evaluate::PreparedProblem& prepared, const evaluate::Export& out) const override {
        const SqlSettings& settings = sql_settings_of(prepared.problem);
        out.add_file("schema.sql", settings.schema.read());
        out.yaml["sql"]["schema"] = "schema.sql";
        out.yaml["sql"]["column_names"] = settings.rules.checks_column_names;
        if (settings.rules.is_ordered) out.yaml["sql"]["ordered"] = *settings.rules.is_ordered;
        if (!settings.database) return;
        out.add_file("data.db", settings.database->read());
        out.yaml["sql"]["database"] = "data.db";
    }

    evaluate::TestText describe(const Problem& problem, const evaluate::TestData& test,
                                const Language* /*language*/, Bytes max) const override {
        evaluate::TestText text{test.input.read(max),
                                as_tables(nlohmann::json::parse(test.answer.read()), max.count)};
        const std::string schema =
            sql_settings_of(problem).schema.read(std::min(max, evaluate::transcript_size));
        if (!schema.empty()) text.details.sections.push_back({tr("Schema"), schema});
        return text;
    }

    void complete(evaluate::PreparedProblem& prepared,
                  const evaluate::Authoring& /*authoring*/) const override {
        bool compares_something = prepared.data.empty();
        for (std::size_t index = 0; index < prepared.data.size(); ++index) {
            const auto answer = nlohmann::json::parse(prepared.data[index].answer.read(), nullptr, false);
            if (!answer.contains("tables") || !answer.contains("created"))
                throw UserError(prepared.problem.tests[index].location, "an SQL test has no 'output'",
                                "remove it, and add 'reference:' with a correct query");
            compares_something |= answer.contains("rows") || !answer["tables"].empty();
        }
        if (!compares_something)
            throw UserError({prepared.problem.path},
                            "the reference has no query and changes no table, so an empty file would pass",
                            "indexes, constraints and triggers are not compared; end with a query that shows "
                            "their effect");
    }

    Diagnostics review(const evaluate::PreparedProblem& prepared) const override {
        Diagnostics warnings;
        if (!prepared.data.empty() &&
            nlohmann::json::parse(prepared.data[0].answer.read()).contains("has_constraints"))
            warnings.push_back(
                {{prepared.problem.path},
                 "the reference makes an index, a constraint or a trigger, and these are not compared",
                 "to mark them, have the solution end with a query that shows their effect",
                 Severity::warning});
        for (std::size_t index = 0; index < prepared.data.size(); ++index) {
            if (nlohmann::json::parse(prepared.data[index].answer.read()).contains("cuts_ties"))
                warnings.push_back({prepared.problem.tests[index].location,
                                    "on this test the reference's LIMIT falls among rows that its ORDER BY "
                                    "does not tell apart, so a correct query may get other rows",
                                    "order by one more column, or change the data", Severity::warning});
        }
        return warnings;
    }

    evaluate::Pass run(const toolchain::Program& program, const evaluate::PreparedProblem& prepared,
                       const evaluate::PassRequest& request) const override {
        const SqlSettings& settings = sql_settings_of(prepared.problem);
        evaluate::PassRequest own = request;
        own.call.shown = {{"schema.sql", settings.schema}};
        if (settings.database) own.call.shown.push_back({"database", *settings.database});
        // Only the run that makes the answer has none.
        own.call.arguments = request.test.answer.size() == Bytes{} ? Strings{"--reference"} : Strings();
        evaluate::Pass pass = TaskType::run(program, prepared, own);
        const sandbox::RunResult& ran = pass.ran.result;
        if (!pass.failure || pass.failure->verdict != Verdict::RE || ran.signal != 0) return pass;
        const std::string words = printable_line(clip(trim(ran.errors), 300));
        if (ran.exit_code == set_up_failed && !own.call.arguments.empty())
            throw UserError({prepared.problem.path}, "the database of a test cannot be made: " + words,
                            "fix it");
        if (ran.exit_code == set_up_failed) throw HostError("the test's database cannot be made: " + words);
        pass.failure = Outcome{
            .verdict = Verdict::RE, .message = words, .public_message = tr("SQLite refused a statement")};
        return pass;
    }

    std::optional<Outcome> judge(const toolchain::Program& /*program*/, const Problem& problem,
                                 const evaluate::TestData& test, const evaluate::Pass& pass) const override {
        RowRules rules = sql_settings_of(problem).rules;
        rules.tolerance = problem.comparison.tolerance.value_or(rules.tolerance);
        std::optional<Outcome> failure = pass.failure;
        std::string shown;
        try {
            if (!failure) {
                const auto found = nlohmann::json::parse(pass.ran.output.read_at({}, pass.ran.output.size()));
                failure = compare_runs(nlohmann::json::parse(test.answer.read()), found, rules);
                if (failure) shown = as_tables(found, evaluate::transcript_size.count);
            }
            if (!failure) return Outcome();
            const evaluate::TestText text = describe(problem, test, nullptr, evaluate::transcript_size);
            failure->transcript = Transcript{.input = text.input,
                                             .expected = text.answer,
                                             .found = shown,
                                             .errors = evaluate::last_part(pass.ran.result.errors),
                                             .details = text.details};
        } catch (const nlohmann::json::exception& error) {
            throw HostError(std::string("the rows cannot be read: ") + error.what());
        }
        return failure;
    }
};

}  // namespace

const evaluate::TaskType& sql_type() {
    static const Sql type;
    return type;
}

}  // namespace judge::task_types
