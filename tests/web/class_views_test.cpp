#include "judge/common/base/regex.hpp"
#include "tests/web/fixture.hpp"

namespace judge::test {
namespace {

class ClassViews : public JudgeCourse {
protected:
    ClassViews() {
        assign({{"sum.yaml",
                 sum_problem + "input: [{line: {a: 0..99999, b: 0..99999}}]\nrandom: 0\nreference: r.py"},
                {"r.py", right_sum}});
        Caller cy = add("cy", {"A"});
        Caller di = add("di", {"B"});
        add("ed", {"A"});
        submit(ann, half_right_sum);
        submit(bo, "print(3)");
        submit(bo, right_sum);
        submit(cy, half_right_sum + "# the same fault");
        submit(di, "print(3)");
    }

    std::string rows(const std::string& query) {
        const std::string page = teacher.get("/assignments/2/grid?" + query).body;
        Strings logins;
        for (const std::string_view line : split(page, '\n')) {
            if (const auto match = Regex(R"(students/\d+">(\w+)</a></td>)").find(line))
                logins.emplace_back(match->at(1));
        }
        return join(logins, " ");
    }
};

TEST_F(ClassViews, TheGridSortsFiltersAndSearches) {
    EXPECT_EQ(rows(""), "ann bo cy di ed");
    EXPECT_EQ(rows("sort=-id"), "ed di cy bo ann");
    EXPECT_EQ(rows("sort=-total"), "bo ann cy di ed");
    EXPECT_EQ(rows("sort=problem:sum"), "di ed ann cy bo");
    EXPECT_EQ(rows("sort=section"), "ann cy ed bo di");
    EXPECT_EQ(rows("show=missing"), "ed");
    EXPECT_EQ(rows("show=full"), "bo");
    EXPECT_EQ(rows("show=partial&section=A"), "ann cy");
    EXPECT_EQ(rows("find=D"), "di ed");
    EXPECT_EQ(rows("show=late"), "");
    set({{"due", from_now(-hours(1))}}).json();
    EXPECT_EQ(rows("show=late"), "ann bo cy di");
    EXPECT_THAT(teacher.get("/assignments/2/grid?lang=ko"), Is(200, "sum: 1일 지각, 0% 감점"));
}

TEST_F(ClassViews, InsightsCountEachStudentOnceAndGroupThoseWhoFailAlike) {
    json all;
    ASSERT_TRUE(eventually([&] {
        all = teacher.get("/api/v1/assignments/2/insights").json();
        return !all["groups"][0]["smallest_input"].is_null();
    }));
    EXPECT_EQ(all["distribution"], json({1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1}));
    EXPECT_EQ(all["started"].size(), 4U);
    EXPECT_EQ(all["solved"].size(), 1U);
    EXPECT_EQ(all["not_started"], json({"ed"}));
    ASSERT_EQ(all["groups"].size(), 2U);
    EXPECT_EQ(all["groups"][0]["students"],
              json({{{"id", "ann"}, {"submission", 1}}, {{"id", "cy"}, {"submission", 4}}}));
    EXPECT_THAT(all["groups"][0]["smallest_input"],
                testing::AnyOf("0 1000\n", "1000 0\n", "1 999\n", "999 1\n"));

    const json own = add("helper", {"B"}, "assistant").get("/api/v1/assignments/2/insights").json();
    EXPECT_THAT(own.dump(), AllOf(HasSubstr("\"di\""), Not(HasSubstr("\"ann\"")), Not(HasSubstr("\"ed\""))));
}

}  // namespace
}  // namespace judge::test
