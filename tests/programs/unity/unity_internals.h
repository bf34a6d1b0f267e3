/* As much of Unity's interface as the tests of its driver need. Debian has no package of Unity itself. */
#pragma once
#include <setjmp.h>

typedef unsigned long UNITY_COUNTER_TYPE;
typedef void (*UnityTestFunction)(void);
struct Counters {
    const char* CurrentTestName;
    UNITY_COUNTER_TYPE TestFailures, TestIgnores, CurrentTestFailed, CurrentTestIgnored;
    jmp_buf AbortFrame;
};
extern struct Counters Unity;

void UnityDefaultTestRun(UnityTestFunction test, const char* name, int line);
void leave_test(const char* words, UNITY_COUNTER_TYPE* flag);
