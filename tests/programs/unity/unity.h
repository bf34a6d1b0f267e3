#pragma once
#include "unity_internals.h"

#define UNITY_BEGIN() (void)0
#define UNITY_END() (int)Unity.TestFailures
#define RUN_TEST(test) UnityDefaultTestRun(test, #test, __LINE__)
#define TEST_IGNORE() leave_test(":IGNORE", &Unity.CurrentTestIgnored)
#define TEST_ASSERT(truth) ((truth) ? (void)0 : leave_test("t.c:1:t:FAIL: not so", &Unity.CurrentTestFailed))
