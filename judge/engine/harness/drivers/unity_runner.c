/* Runs a Unity suite, and tells the judge what it does as it happens. engine/task_types/suite/events.hpp has
   the format. The linker sends the suite's `main`, and each RUN_TEST, here. */
#define _DEFAULT_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <unity.h>

enum { longest_words = 4000 };

static char* request;
static FILE* events;
static char words[longest_words + 1];
static size_t words_length;

void __real_UnityDefaultTestRun(UnityTestFunction test, const char* name, int line);
int __real_main(int count, char** arguments);

/* A suite need not have these. */
__attribute__((weak)) void setUp(void) {}
__attribute__((weak)) void tearDown(void) {}

/* Before the submission's own initialisers, which could read the request too. */
__attribute__((constructor(101))) static void read_request(void) {
    size_t size = 0;
    if (getdelim(&request, &size, '\0', stdin) < 0 || freopen("/dev/null", "r", stdin) == NULL) _exit(1);
    events = fdopen(fcntl(3, F_DUPFD, 10), "w");
}

static void emit(const char* kind, const char* first, const char* second) {
    const char* fields[] = {kind, first, second};
    fwrite(request, 1, strcspn(request, "\n"), events);
    for (int field = 0; field < 3 && fields[field] != NULL; ++field) {
        fputc('\x1f', events);
        for (const char* c = fields[field]; *c != '\0'; ++c)
            fputc(*c == '\x1e' || *c == '\x1f' ? ' ' : *c, events);
    }
    fputc('\x1e', events);
    fflush(events);
}

static int is_done(const char* name) {
    const size_t length = strlen(name);
    for (const char* line = strchr(request, '\n'); line != NULL && line[1] != '\0';
         line = strchr(line + 1, '\n')) {
        if (strncmp(line + 2, name, length) == 0 && line[2 + length] == '\n') return 1;
    }
    return 0;
}

/* Unity's UNITY_OUTPUT_CHAR. */
void judge_put(int c) {
    if (words_length < longest_words) words[words_length++] = (char)c;
}

/* Stands in for code that does not compile or link with this submission. */
__attribute__((noreturn)) void judge_left_out(const char* cause) {
    emit("fault", "left_out", cause);
    if (Unity.CurrentTestName == NULL) _exit(1);
    Unity.CurrentTestFailed = 1;
    longjmp(Unity.AbortFrame, 1);
}

void __wrap_UnityDefaultTestRun(UnityTestFunction test, const char* name, int line) {
    const UNITY_COUNTER_TYPE failures = Unity.TestFailures;
    const UNITY_COUNTER_TYPE ignores = Unity.TestIgnores;
    if (is_done(name)) return;
    printf("\x1e%s\n", name);
    fflush(stdout);
    emit("start", name, name);
    words_length = 0;
    __real_UnityDefaultTestRun(test, name, line);
    words[words_length] = '\0';
    const char* failure = strstr(words, ":FAIL");
    if (Unity.TestIgnores != ignores) emit("fault", "skip", NULL);
    if (Unity.TestFailures != failures)
        emit("fault", "fail", failure == NULL ? words : failure + 5 + strspn(failure + 5, ": "));
    fflush(stdout);
    emit("end", NULL, NULL);
}

int __wrap_main(int count, char** arguments) {
    __real_main(count, arguments);
    emit("done", NULL, NULL);
    _exit(0);
}
