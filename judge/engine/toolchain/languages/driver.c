/* Calls a C submission's function. The judge defines JUDGE_ENTRY, JUDGE_FUNCTION, JUDGE_ARGUMENTS and
   JUDGE_RESULT. A list is passed with its length, and a list of lists with its rows and columns. For a result
   that is a list, the function takes pointers to those sizes as its last parameters. */
#include "driver.h"

#include JUDGE_ENTRY

#define JUDGE_SCALAR_judge_int judge_whole
#define JUDGE_SCALAR_judge_long judge_whole
#define JUDGE_SCALAR_judge_real judge_fraction
#define JUDGE_SCALAR_judge_bool judge_whole
#define JUDGE_SCALAR_judge_string judge_text

#define JUDGE_ARGUMENT_0(kind, index) judge_argument(index)->JUDGE_SCALAR_##kind
#define JUDGE_ARGUMENT_1(kind, index) \
    judge_array(judge_argument(index), kind, 1), judge_argument(index)->judge_length
#define JUDGE_ARGUMENT_2(kind, index)                                                 \
    judge_array(judge_argument(index), kind, 2), judge_argument(index)->judge_length, \
        judge_argument(index)->judge_length == 0 ? 0 : judge_argument(index)->judge_items->judge_length

#define JUDGE_PUT_LIST(counter, length, put_element)         \
    judge_open_list();                                       \
    for ((counter) = 0; (counter) < (length); ++(counter)) { \
        put_element;                                         \
    }                                                        \
    judge_close_list()

#define JUDGE_RESULT_0(kind) judge_put_##kind(JUDGE_FUNCTION(JUDGE_ARGUMENTS))
#define JUDGE_RESULT_1(kind)                                                               \
    judge_size judge_i, judge_length = 0;                                                  \
    __extension__ __auto_type judge_list = JUDGE_FUNCTION(JUDGE_ARGUMENTS, &judge_length); \
    JUDGE_KEEP(judge_list);                                                                \
    JUDGE_PUT_LIST(judge_i, judge_length, judge_put_##kind(judge_list[judge_i]))
#define JUDGE_RESULT_2(kind)                                                                             \
    judge_size judge_i, judge_j, judge_rows = 0, judge_columns = 0;                                      \
    __extension__ __auto_type judge_list = JUDGE_FUNCTION(JUDGE_ARGUMENTS, &judge_rows, &judge_columns); \
    JUDGE_KEEP(judge_list);                                                                              \
    JUDGE_PUT_LIST(judge_i, judge_rows,                                                                  \
                   JUDGE_PUT_LIST(judge_j, judge_columns, judge_put_##kind(judge_list[judge_i][judge_j])))

void judge_call(void) { JUDGE_RESULT; }
