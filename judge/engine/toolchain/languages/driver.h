/* What the C and C++ drivers share. It is seen by the submission, so it includes nothing and prefixes every
   name. The arguments come on standard input, one JSON value a line. The result goes to descriptor 3. */
#ifndef JUDGE_DRIVER_H
#define JUDGE_DRIVER_H

#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ judge_size;
__extension__ typedef long long judge_integer;

struct judge_value {
    judge_integer judge_whole; /* also 0 or 1 for a boolean */
    double judge_fraction;
    char* judge_text;
    judge_size judge_length;
    struct judge_value* judge_items;
};

/* A build for a memory checker defines this, so that what a driver makes or is given stays reachable. */
#ifndef JUDGE_KEEP
#define JUDGE_KEEP(pointer) (void)0
#endif

enum judge_kind { judge_int, judge_long, judge_real, judge_bool, judge_string };

const struct judge_value* judge_argument(int index);
/* A list as a C array; a list of lists as an array of pointers to such arrays. */
void* judge_array(const struct judge_value* list, enum judge_kind kind, int rank);

void judge_put_judge_int(judge_integer value);
void judge_put_judge_long(judge_integer value);
void judge_put_judge_real(double value);
void judge_put_judge_bool(judge_integer value);
void judge_put_judge_string(const char* value);
void judge_open_list(void);
void judge_close_list(void);

/* Defined after the submission: calls its function and puts the result. */
void judge_call(void);

#ifdef __cplusplus
}
#endif

#endif
