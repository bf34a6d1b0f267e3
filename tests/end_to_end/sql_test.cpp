#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class SqlProblems : public Judge {
protected:
    SqlProblems() {
        write("schema.sql",
              "CREATE TABLE t (name TEXT, n REAL);\nCREATE TABLE other (x);\nINSERT INTO other VALUES (1);");
        write("data/1.sql", "INSERT INTO t VALUES ('b', 2), ('가', 1), ('a', 2), ('a', 2), (NULL, 0.1);");
        write("p.yaml", "format: 1\nsql: schema.sql\nreference: ref.sql\ntests: data");
    }

    json against(const std::string& reference, const std::string& query) {
        write("ref.sql", reference);
        return graded("p.yaml", "a.sql", query);
    }
};

TEST_F(SqlProblems, RowsCompareAsAMultisetOfValues) {
    const std::string all = "SELECT name, n * 3 FROM (SELECT * FROM t ORDER BY n) -- ORDER BY 1";
    EXPECT_THAT(
        against(all, ".mode column\nselect 1;\nselect name as x, n + n + n + 1e-9 from t order by 1 desc"),
        Gets("AC"));
    EXPECT_THAT(against(all, "select distinct name, n * 3 from t"),
                Gets("WA", "rows are missing: 1, such as ('a', 6.0)"));
    EXPECT_THAT(against(all, "select ifnull(name, 'NULL'), n * 3 from t"), Gets("WA", "some rows are wrong"));
    EXPECT_THAT(against(all, "select name from t"), Gets("WA", "number of columns"));
    EXPECT_THAT(against("SELECT count(*) FROM t", "select 5.0"), Gets("AC"));
    EXPECT_THAT(against("SELECT count(*) FROM t", "select '5'"), Gets("WA"));
}

TEST_F(SqlProblems, AnOrderByCountsButNotAmongItsTies) {
    const std::string ordered = "SELECT name FROM t ORDER BY n DESC";
    for (const char* ties : {", name", ", name desc"})
        EXPECT_THAT(against(ordered, ordered + ties), Gets("AC"));
    EXPECT_THAT(against(ordered, "select name from t order by n"), Gets("WA", "wrong order"));
    write("ref.sql", ordered + " LIMIT 1");
    EXPECT_THAT(judge({"verify", "p.yaml"}).errors, HasSubstr("LIMIT falls among rows"));
}

TEST_F(SqlProblems, StatementsThatChangeDataCompareTheTables) {
    const std::string update = "UPDATE t SET n = 0 WHERE n < 2;";
    EXPECT_THAT(against(update,
                        "create view low as select rowid from t where n <= 1; update t set n = 0 where rowid "
                        "in low; select 1"),
                Gets("AC"));
    EXPECT_THAT(against(update, "update t set n = 0"), Gets("WA", "the table 't'"));
    EXPECT_THAT(against(update, "select * from t"), Gets("WA", "not changed"));
    EXPECT_THAT(against(update, update + "delete from other"), Gets("WA", "should stay as it is"));
    EXPECT_THAT(against("CREATE VIEW v AS SELECT n FROM t", "create view v as select name as n from t"),
                Gets("WA", "the table 'v'"));
}

TEST_F(SqlProblems, AnErrorIsTheStudentsOrTheTeachers) {
    EXPECT_THAT(against("SELECT 1", "select 1;\nselec 2"), Gets("CE", "line 2"));
    EXPECT_THAT(against("SELECT 1", "select nam from t"), Gets("RE", "no such column: nam"));
    EXPECT_THAT(against("SELECT 1", "attach 'x.db' as x; select 1"), Gets("RE", "not authorized"));
    write("data/1.sql", "\nINSERT INTO none VALUES (1);");
    EXPECT_THAT(judge({"verify", "p.yaml"}).errors,
                HasSubstr("the test's data, line 2: no such table: none"));
}

TEST_F(SqlProblems, AClassIsGradedAndAnExportNeedsNoReference) {
    const std::string query = "SELECT n FROM t WHERE name = '가'";
    write("ref.sql", query);
    write("class/ann/q.sql", encoded_as("CP949", query));
    write("class/bo/q.sql", "SELECT 2");
    ASSERT_EQ(judge({"export", "p.yaml", "--to", "classroom50", "--out", "hook"}).exit_status, 0);
    for (const char* problem : {"p.yaml", "hook/assignment/assignment.yaml"})
        EXPECT_THAT(column(judge({"grade", problem, "class", "--out", os::stem_of(problem), "--json"})
                               .json()["students"],
                           "score"),
                    ElementsAre("100", "0"));
}

TEST_F(SqlProblems, ASqlFileBesideAProgramIsNoSource) {
    write("s/main.py", "print(8)");
    write("s/schema.sql", "SELECT 1");
    EXPECT_THAT(run(one_test("", "8"), "s"), Gets("AC"));
}

TEST_F(SqlProblems, ARedefinedViewIsComparedAndAReferenceHasToLeaveSomething) {
    write("data/1.sql", "INSERT INTO t VALUES ('a', 1), ('b', 2); CREATE VIEW v AS SELECT name FROM t;");
    const std::string redefined = "DROP VIEW v; CREATE VIEW v AS SELECT name FROM t WHERE n > ";
    EXPECT_THAT(against(redefined + "1", redefined + "1.5"), Gets("AC"));
    EXPECT_THAT(against(redefined + "1", "select 1"), Gets("WA", "it was not changed"));
    write("ref.sql", "CREATE INDEX i ON t (n)");
    EXPECT_THAT(judge({"verify", "p.yaml"}).all(), HasSubstr("an empty file would pass"));
    write("ref.sql", "CREATE TABLE u (x NOT NULL)");
    EXPECT_THAT(judge({"verify", "p.yaml"}).all(), HasSubstr("these are not compared"));
}

TEST_F(SqlProblems, TheToleranceHoldsForAnyNumberOfRows) {
    const std::string counts = "WITH c(k) AS (SELECT 1 UNION ALL SELECT k + 1 FROM c WHERE k < 5000) SELECT ";
    EXPECT_THAT(against(counts + "0.5, k FROM c", counts + "0.5 - k * 1e-12, k FROM c"), Gets("AC"));
    EXPECT_THAT(against(counts + "0.5, k FROM c", counts + "0.5 - k * 1e-9, k FROM c"), Gets("WA"));
}

}  // namespace
}  // namespace judge::test
