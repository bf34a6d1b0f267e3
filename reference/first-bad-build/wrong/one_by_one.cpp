// Wrong: asks about every build.
#include "builds.h"
int first_bad(int n) {
    int build = 1;
    while (build < n && !is_bad(build)) ++build;
    return build;
}
