/* What gcc calls under -fsanitize-coverage=trace-pc,trace-cmp. It writes the records that tracing.cpp reads.
   It comes before the source, so it includes no header and declares no name that a program may use. */
#ifndef JUDGE_TRACE_H
#define JUDGE_TRACE_H
#ifdef __cplusplus
extern "C" {
#endif

#define JUDGE_UNTRACED __attribute__((no_sanitize_coverage))
#define JUDGE_HOOK __attribute__((weak, no_sanitize_coverage)) void
#define JUDGE_SITE ((unsigned)((char*)__builtin_return_address(0) - &__executable_start))

extern char __executable_start;
long judge_trace_write(int, const void*, unsigned long) __asm__("__write");
int judge_trace_open(const char*, int, ...) __asm__("__open");

struct judge_trace_record {
    unsigned site, kind;
    union {
        long long whole;
        double real;
    } left, right;
};

/* A block at its 1st, 2nd, 4th and 8th visit; a comparison with a new outcome, or closer than ever. */
JUDGE_UNTRACED static void judge_trace_note(struct judge_trace_record record, long double distance) {
    static struct {
        unsigned count, outcomes;
        long double least;
    } sites[1 << 14];
    static int file, written;
    __typeof__(sites + 0) own = sites + (record.site * 2654435761U >> 18);
    const unsigned outcome = distance < 0 ? 1 : distance > 0 ? 4 : 2;
    const unsigned count = ++own->count;
    if (distance < 0) distance = -distance;
    if (record.kind == 0) {
        if (count > 8 || (count & (count - 1))) return;
        record.left.whole = count;
    } else {
        if (count > 1 && (own->outcomes & outcome) && !(distance < own->least)) return;
        if (count == 1 || distance < own->least) own->least = distance;
        own->outcomes |= outcome;
    }
    if (written == 0) file = judge_trace_open(".judge-trace", 0101 /* O_WRONLY | O_CREAT */, 0644);
    if (written < 30000) written += judge_trace_write(file, &record, sizeof record) > 0;
}

JUDGE_UNTRACED static void judge_trace_whole(unsigned site, long long left, long long right) {
    struct judge_trace_record record = {site, 1, {left}, {right}};
    judge_trace_note(record, (long double)left - right);
}

JUDGE_UNTRACED static void judge_trace_real(unsigned site, double left, double right) {
    struct judge_trace_record record = {site, 2, {0}, {0}};
    record.left.real = left;
    record.right.real = right;
    judge_trace_note(record, (long double)left - right);
}

JUDGE_HOOK __sanitizer_cov_trace_pc(void) {
    struct judge_trace_record record = {JUDGE_SITE, 0, {0}, {0}};
    judge_trace_note(record, 0);
}

#define JUDGE_COMPARISONS(size, type)                                                           \
    JUDGE_HOOK __sanitizer_cov_trace_cmp##size(unsigned type left, unsigned type right) {       \
        judge_trace_whole(JUDGE_SITE, (signed type)left, (signed type)right);                   \
    }                                                                                           \
    JUDGE_HOOK __sanitizer_cov_trace_const_cmp##size(unsigned type left, unsigned type right) { \
        judge_trace_whole(JUDGE_SITE, (signed type)left, (signed type)right);                   \
    }
JUDGE_COMPARISONS(1, char)
JUDGE_COMPARISONS(2, short)
JUDGE_COMPARISONS(4, int)
JUDGE_COMPARISONS(8, long)

JUDGE_HOOK __sanitizer_cov_trace_cmpf(float left, float right) { judge_trace_real(JUDGE_SITE, left, right); }
JUDGE_HOOK __sanitizer_cov_trace_cmpd(double left, double right) {
    judge_trace_real(JUDGE_SITE, left, right);
}

/* The table holds the number of cases, their width, and then each. */
JUDGE_HOOK __sanitizer_cov_trace_switch(unsigned long value, void* table) {
    const long* cases = (const long*)table;
    unsigned at;
    for (at = 0; at < cases[0] && at < 100; ++at)
        judge_trace_whole(JUDGE_SITE + (at << 24), (long)value, cases[2 + at]);
}

#ifdef __cplusplus
}
#endif
#endif
