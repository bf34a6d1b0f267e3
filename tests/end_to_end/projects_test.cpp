#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

class Projects : public Judge {
protected:
    Projects() {
        for (const auto& [name, text] : project) write("s/" + name, text);
    }

    const NamedTexts project{
        {"Makefile", "twice: main.o src/twice.o\n\t$(CC) -o $@ $^\n"},
        {"main.c",
         "#include <stdio.h>\n#include \"twice.h\"\nint main(void) { printf(\"%d\", twice(4)); }\n"},
        {"twice.h", "int twice(int);\n"},
        {"src/twice.c", "int twice(int n) { return 2 * n; }\n"}};
    const std::string by_make = "build: {command: make, program: twice}\n";
};

TEST_F(Projects, TheStudentsMakefileBuildsItFromSourceHoweverItWasSaved) {
    const std::string problem = one_test("", "8", by_make);
    write("s/Makefile", "\xEF\xBB\xBF" + with_crlf(project[0].second));
    write("s/test.py", "print(1)");
    write("s/twice", "#!/bin/sh\necho 9\n");
    write("s/main.o", "stale");
    EXPECT_THAT(run(problem, "s"), Gets("AC"));
    write("s/twice.h", "int twice(no_such n);\n");
    EXPECT_THAT(run(problem, "s"), Gets("CE", "twice.h:1"));
    write("s/Makefile", "all:\n\ttrue\n");
    EXPECT_THAT(run(problem, "s"), Gets("CE", "made no file named 'twice'"));
}

TEST_F(Projects, TheTeachersMakefileWins) {
    write("given/Makefile", project[0].second);
    write("s/GNUmakefile", "twice:\n\tprintf '#!/bin/sh\\necho 9' > twice\n");
    EXPECT_THAT(run(one_test("", "8", by_make + "include: given/Makefile"), "s"), Gets("AC"));
}

TEST_F(Projects, CMakeBuildsItThoughAnEarlierBuildWasHandedIn) {
    write("s/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.10)\nproject(p C)\nadd_executable(twice main.c src/twice.c)\n");
    write("s/build/CMakeCache.txt", "CMAKE_CACHEFILE_DIR:INTERNAL=/elsewhere\n");
    EXPECT_THAT(run(one_test("", "8", "build: {command: cmake, program: twice}"), "s"), Gets("AC"));
}

TEST_F(Projects, ARequiredFileThatIsMissingIsNamed) {
    EXPECT_THAT(
        run(one_test("", "8", by_make + "submit: [Makefile, 'src/*.c', twice.c, README]"), "s"),
        Gets("CE", "the file 'twice.c' has to be handed in; there is 'src/twice.c'\nthe file 'README' has"));
    EXPECT_THAT(run(one_test("", "8", "submit: [main.c]"), "s"), Gets("AC"));
}

TEST_F(Projects, AHeaderAloneIsBuiltWithTheTeachersSources) {
    const std::string header = "static int twice(int n) { return 2 * n; }\n";
    write("class/ann/twice (1).h", header);
    write("class/bo/twice.h", "");
    const std::string problem = one_test("", "8", "include: s/main.c");
    EXPECT_THAT(graded(problem, "mine.h", header), Gets("AC"));
    EXPECT_EQ(judge({"grade", problem, "class", "--out", "out", "--json"}).json()["students"][0]["score"],
              100);
    write("given/Makefile", "twice: main.c\n\t$(CC) -o $@ $^\n");
    EXPECT_THAT(graded(one_test("", "8", by_make + "include: [s/main.c, given]"), "twice.h", header),
                Gets("AC"));
}

TEST_F(Projects, AClassIsGradedFromFoldersAndArchivesAndTwoProjectsAreADoubt) {
    NamedTexts zipped{{"report.pdf", "%PDF-1"}};
    for (const auto& [name, text] : project) {
        zipped.emplace_back("hw/" + name, text);
        for (const char* folder : {"class/bo/", "class/cy/one/", "class/cy/two/"}) write(folder + name, text);
    }
    write("class/ann/hw.zip", zip_of(zipped));
    const json students =
        judge({"grade", one_test("", "8", by_make), "class", "--out", "out", "--json"}).json()["students"];
    EXPECT_THAT(column(students, "score"), ElementsAre("100", "100", "null"));
}

TEST_F(Projects, AJarComesAlongAndTravelsWithAnExport) {
    write("lib/junit.jar", os::read_user_file(os::real_path("/usr/share/java/junit4.jar"), 16_MiB));
    const std::string source =
        "class Main { public static void main(String[] a) { "
        "System.out.println(junit.runner.Version.id().charAt(0)); } }";
    for (const char* keys : {"libraries: [lib/junit.jar]", "include: lib", "libraries: {java: junit4}"})
        EXPECT_THAT(graded(one_test("", "4", keys), "Main.java", source), Gets("AC")) << keys;
    write("p.yaml", "format: 1\nlibraries: lib/junit.jar\nsamples: [{output: 4}]");
    ASSERT_EQ(judge({"export", "p.yaml", "--to", "student", "--out", "pack"}).exit_status, 0);
    os::remove_tree(path("lib"));
    EXPECT_THAT(run("pack/p", "Main.java"), Gets("AC"));
}

TEST_F(Projects, ALibraryIsLinkedOrImportedAndAMissingOneIsTheTeachersError) {
    const std::string problem = one_test("", "3", "libraries: {c: [pthread, -lsqlite3], python: numpy}");
    EXPECT_THAT(
        graded(problem, "a.c",
               "#include <stdio.h>\n#include <sqlite3.h>\nint main() { putchar(*sqlite3_libversion()); }"),
        Gets("AC"));
    EXPECT_THAT(graded(problem, "a.py", "import numpy\nprint(numpy.arange(3).sum())"), Gets("AC"));
    for (const char* keys : {"{c: [m, no_such]}", "{python: [math, no_such]}", "[no_such.jar]"}) {
        const Reply reply = judge({"verify", one_test("", "3", std::string("libraries: ") + keys)});
        EXPECT_THAT(reply.errors, AllOf(HasSubstr("error"), HasSubstr("no_such"))) << keys;
        EXPECT_NE(reply.exit_status, 0);
    }
    EXPECT_THAT(judge({"verify", one_test("", "3", "libraries: [numpy]")}).errors,
                HasSubstr("cannot tell which language"));
}

TEST_F(Projects, ASanitizerBuildPassesACorrectProgram) {
    const std::string problem = one_test("1 2", "3", "languages: {c: {flags: [-fsanitize=address]}}");
    EXPECT_THAT(graded(problem, "a.c", sum_in_c), Gets("AC"));
}

TEST_F(Projects, WhatWorkedOnTheStudentsComputerBuildsHere) {
    const std::string problem = one_test("", "8", by_make);
    write("s/Makefile",
          "twice: obj/main.o src/Twice.o\n\t$(CC) -o $@ $^\nobj/%.o: %.c\n\t$(CC) -c -o $@ $<\n");
    write("s/main.c", replace_all(project[1].second, "twice.h", "Twice.h"));
    EXPECT_THAT(run(problem, "s"), Gets("AC"));
    write("s/main.c", replace_all(project[1].second, "twice.h", "thrice.h"));
    EXPECT_THAT(run(problem, "s"), Gets("CE", "thrice.h"));
}

TEST_F(Projects, AnArchiveOrAScriptIsAProjectToo) {
    write("hw.zip", zip_of(project));
    EXPECT_THAT(run(one_test("", "8", by_make + "submit: [Makefile]"), "hw.zip"), Gets("AC"));
    write("s/run.sh", "#!/bin/sh\nexec ../program/twice\n");
    EXPECT_THAT(run(one_test("", "8", "build: {program: run.sh}\nsubmit: [run.sh]"), "s"), Gets("AC"));
}

TEST_F(Projects, AStudentsOwnDriverGivesWayToTheTeachers) {
    write("given/main.c", project[1].second);
    write("h/twice.h", "static int twice(int n) { return 2 * n; }\n");
    write("h/try.c", "#include \"twice.h\"\nint main(void) { return twice(1); }\n");
    EXPECT_THAT(run(one_test("", "8", "include: given/main.c"), "h"), Gets("AC"));
}

}  // namespace
}  // namespace judge::test
