#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Classes : public Judge {
protected:
    Classes() {
        write("p.yaml", R"(format: 1
class:
  name: Pile
  constructor: {room: 1..5}
  methods:
    push: {parameters: {x: 0..9}, returns: bool}
    pop: {returns: int}
  calls: 1..40
samples: [{input: "[\"Pile\", 1]\n[\"push\", 4]\n[\"pop\"]\n"}]
random: 6
reference: pile.py
)");
        write("pile.py", replace_all(programs[0].second, "@", ">="));
    }

    /// With `>=` for the `@` they are right. With `>` they take one too many.
    const std::vector<std::pair<std::string, std::string>> programs{
        {"a.py", R"(class Pile:
    def __init__(self, room): self.room, self.all = room, []
    def push(self, x): return not len(self.all) @ self.room and not self.all.append(x)
    def pop(self): return self.all.pop())"},
        {"a.js", R"(class Pile {
  constructor(room) { this.room = room; this.all = []; }
  push(x) { return !(this.all.length @ this.room) && this.all.push(x) > 0; }
  pop() { return this.all.pop(); } })"},
        {"a.java", R"(public class Pile { int room, n; int[] all = new int[9];
  public Pile(int room) { this.room = room; }
  public boolean push(int x) { if (n @ room) return false; all[n++] = x; return true; }
  public int pop() { return all[--n]; } })"},
        {"a.cpp", R"(struct Pile { int room, n = 0, all[9];
  explicit Pile(int room) : room(room) {}
  bool push(int x) { if (n @ room) return false; all[n++] = x; return true; }
  int pop() { return all[--n]; } };)"},
        {"a.c", R"(#include <stdbool.h>
#include <stdlib.h>
typedef struct { int room, n, all[9]; } Pile;
Pile* pile_new(int room) { Pile* p = calloc(1, sizeof *p); p->room = room; return p; }
bool pile_push(Pile* p, int x) { if (p->n @ p->room) return false; p->all[p->n++] = x; return true; }
int pile_pop(Pile* p) { return p->all[--p->n]; })"}};
};

TEST_F(Classes, InEachLanguageTheFewestCallsShowTheBugAsCode) {
    const Strings code{
        "obj = Pile(1)\nobj.push(0)\nobj.push(0)\n", "const obj = new Pile(1);\nobj.push(0);\nobj.push(0);\n",
        "Pile obj = new Pile(1);\nobj.push(0);\nobj.push(0);\n", "Pile obj(1);\nobj.push(0);\nobj.push(0);\n",
        "Pile* obj = pile_new(1);\npile_push(obj, 0);\npile_push(obj, 0);\n"};
    for (std::size_t index = 0; index < programs.size(); ++index) {
        const auto& [name, text] = programs[index];
        write(name, replace_all(text, "@", ">="));
        EXPECT_THAT(run("p.yaml", name), Gets("AC")) << name;
        write(name, replace_all(text, "@", ">"));
        EXPECT_THAT(judge({"stress", "p.yaml", name, "--json"}).output, HasSubstr(json(code[index]).dump()));
    }
}

TEST_F(Classes, AMissingMethodCostsOnlyTheTestsThatCallIt) {
    write("p.yaml", replace_all(read("p.yaml"), "random: 6", R"(random: 0
tests: [{input: "[\"Pile\", 1]\n[\"push\", 4]\n"}])"));
    for (const auto& [name, text] : programs) {
        write(name,
              replace_all(replace_all(replace_all(text, "@", ">="), " pop(", " popp("), "_pop(", "_popp("));
        const json result = run("p.yaml", name);
        EXPECT_THAT(result["tests"][0]["message"].get<std::string>(),
                    testing::ContainsRegex("pop' is missing.*popp"))
            << name;
        EXPECT_EQ(result["score"], 100) << name;
    }
}

TEST_F(Classes, StarterCodeCompilesAndEarnsNothing) {
    ASSERT_EQ(judge({"export", "p.yaml", "--to", "student", "--out", "pack"}).exit_status, 0);
    int count = 0;
    for (const std::string& name : os::user_files_below(path("pack"), 1000)) {
        if (!contains(name, "starter/")) continue;
        const json result = run("p.yaml", "pack/" + name);
        EXPECT_THAT(result, testing::AnyOf(Gets("WA"), Gets("RE"))) << name;
        EXPECT_THAT(result.dump(), Not(HasSubstr("is missing"))) << name;
        ++count;
    }
    EXPECT_EQ(count, 5);
}

TEST_F(Classes, ACallThatThrowsIsLeftOutUnlessItMayRaise) {
    write("a.py", replace_all(read("pile.py"), "self.all.pop()", "self.all.pop() if self.all else -1"));
    EXPECT_THAT(run("p.yaml", "a.py"), Gets("AC"));
    write("p.yaml", replace_all(read("p.yaml"), "{returns: int}", "{returns: int, raises: true}"));
    EXPECT_THAT(run("p.yaml", "a.py"), Gets("WA", "obj.pop()"));
}

TEST_F(Classes, ABadDescriptionOrCallIsReportedAtItsLine) {
    const std::string good = read("p.yaml");
    for (const auto& [from, to, place] : std::vector<std::tuple<std::string, std::string, std::string>>{
             {"returns: bool", "returns: boole", "p.yaml:6"},
             {"x: 0..9", "x: 0..size", "p.yaml:6"},
             {"\\\"push\\\", 4", "\\\"shove\\\", 4", "p.yaml:9"},
             {"\\\"push\\\", 4", "\\\"pop\\\"", "p.yaml:9"}}) {
        write("p.yaml", replace_all(good, from, to));
        EXPECT_THAT(judge({"verify", "p.yaml"}).errors, HasSubstr(place)) << to;
    }
}

}  // namespace
}  // namespace judge::test
