#include "unity.h"

void judge_put(int);
struct Counters Unity;

void leave_test(const char* words, UNITY_COUNTER_TYPE* flag) {
    while (*words) UNITY_OUTPUT_CHAR(*words++);
    *flag = 1;
    longjmp(Unity.AbortFrame, 1);
}

void UnityDefaultTestRun(UnityTestFunction test, const char* name, int line) {
    Unity.CurrentTestName = name;
    if (setjmp(Unity.AbortFrame) == 0) test();
    Unity.TestFailures += Unity.CurrentTestFailed;
    Unity.TestIgnores += Unity.CurrentTestIgnored;
    Unity.CurrentTestFailed = Unity.CurrentTestIgnored = 0;
}
