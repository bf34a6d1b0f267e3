/* Sends values to the judge as data, from C and C++. engine/harness/records.hpp has the format. It is seen by
   the submission, so it includes nothing and prefixes every name. */
#ifndef JUDGE_RECORDS_H
#define JUDGE_RECORDS_H
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the number of the test to run. */
int judge_start(void);
void judge_finish(void) __attribute__((noreturn));

/* A build for a memory checker defines this, so that what a driver makes or is given stays reachable. */
#ifndef JUDGE_KEEP
#define JUDGE_KEEP(pointer) (void)0
#endif

void judge_open_record(const char* start);
void judge_close_record(const char* end);
void judge_write(const char* json);
/* A negative length stands for the text up to its zero. */
void judge_write_text(const char* text, long length);
/* `kind` is a letter of JUDGE_KIND. An array has `array_size` bytes, and any other value -1. */
void judge_write_value(int kind, const void* value, unsigned long size, long array_size);
/* Stands in for code that does not compile or link with this submission. */
void judge_left_out(const char* cause) __attribute__((noreturn));

#ifdef __cplusplus
}
#else

/* clang-format off */
#define JUDGE_KIND(v) _Generic((v), _Bool: 'b', char: 'c', signed char: 'i', short: 'i', int: 'i', long: 'i', \
    long long: 'i', unsigned char: 'u', unsigned short: 'u', unsigned: 'u', unsigned long: 'u',                \
    unsigned long long: 'u', float: 'f', double: 'f', long double: 'f', char*: 's', const char*: 's',          \
    int*: 'I', const int*: 'I', long*: 'L', long long*: 'L', double*: 'D', const double*: 'D',                 \
    default: __builtin_classify_type(v) == 5 ? 'p' : '?')
/* clang-format on */
#define JUDGE_IS(type, ...) __builtin_types_compatible_p(__typeof__(__VA_ARGS__), type)

#define JUDGE_WRITE(item)                                                              \
    __extension__({                                                                    \
        __auto_type judge_item = (item);                                               \
        judge_write_value(JUDGE_KIND(judge_item), &judge_item, sizeof judge_item, -1); \
    })

/* Evaluates the expression once, and sends its value unless it is void. */
#define JUDGE_SEND(...)                                                                                  \
    __extension__({                                                                                      \
        __auto_type judge_value =                                                                        \
            __builtin_choose_expr(JUDGE_IS(void, __VA_ARGS__), ((void)(__VA_ARGS__), 0), (__VA_ARGS__)); \
        judge_open_record(JUDGE_IS(void, __VA_ARGS__) ? "{" : "{\"value\":");                            \
        if (!JUDGE_IS(void, __VA_ARGS__))                                                                \
            judge_write_value(                                                                           \
                JUDGE_KIND(judge_value), &judge_value, sizeof judge_value,                               \
                JUDGE_IS(__typeof__(judge_value), __VA_ARGS__) ? -1 : (long)sizeof(__VA_ARGS__));        \
        judge_close_record("}");                                                                         \
    })

#endif
#endif
