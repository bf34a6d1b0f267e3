// Calls a C++ submission's function. The judge defines JUDGE_ENTRY, JUDGE_FUNCTION, JUDGE_ARGUMENTS and
// JUDGE_RESULT. All that can be is said before the submission, where its macros do not reach.
#include "driver.h"

namespace judge_driver {

template <int number>
struct Rank {};
template <judge_kind kind>
struct Kind {};

template <class Item, judge_kind kind>
void fill(Item& item, const judge_value& value, Kind<kind>, Rank<0>) {
    item = static_cast<Item>(value.judge_whole);
}
inline void fill(double& item, const judge_value& value, Kind<judge_real>, Rank<0>) {
    item = value.judge_fraction;
}
template <class Item>
void fill(Item& item, const judge_value& value, Kind<judge_string>, Rank<0>) {
    item = value.judge_text;
}
template <class List, judge_kind kind, int rank, class Item = typename List::value_type, class = char[rank]>
void fill(List& list, const judge_value& value, Kind<kind>, Rank<rank>) {
    list.reserve(value.judge_length);
    for (judge_size i = 0; i < value.judge_length; ++i) {
        Item item;
        fill(item, value.judge_items[i], Kind<kind>(), Rank<rank - 1>());
        list.push_back(static_cast<Item&&>(item));
    }
}

/// An lvalue, so that the function may take it by value or by any reference.
template <class Type, judge_kind kind, int rank>
Type& judge_make(int index) {
    Type* made = new Type();
    JUDGE_KEEP(made);
    fill(*made, *judge_argument(index), Kind<kind>(), Rank<rank>());
    return *made;
}

inline void put(judge_integer value, Kind<judge_int>, Rank<0>) { judge_put_judge_int(value); }
inline void put(judge_integer value, Kind<judge_long>, Rank<0>) { judge_put_judge_long(value); }
inline void put(double value, Kind<judge_real>, Rank<0>) { judge_put_judge_real(value); }
inline void put(bool value, Kind<judge_bool>, Rank<0>) { judge_put_judge_bool(value ? 1 : 0); }
inline void put(const char* value, Kind<judge_string>, Rank<0>) { judge_put_judge_string(value); }
template <class Text, class = typename Text::traits_type>
void put(const Text& value, Kind<judge_string>, Rank<0>) {
    judge_put_judge_string(value.c_str());
}
template <class List, judge_kind kind, int rank, class = char[rank]>
void put(const List& list, Kind<kind>, Rank<rank>) {
    judge_open_list();
    for (const auto& item : list) put(item, Kind<kind>(), Rank<rank - 1>());
    judge_close_list();
}

template <judge_kind kind, int rank, class Result>
void judge_return(const Result& result) {
    put(result, Kind<kind>(), Rank<rank>());
}

}  // namespace judge_driver

#include JUDGE_ENTRY

// Spelt out here, so that they follow a submission's `#define int long long`.
#define JUDGE_TYPE_judge_int int
#define JUDGE_TYPE_judge_long long long
#define JUDGE_TYPE_judge_real double
#define JUDGE_TYPE_judge_bool bool
#define JUDGE_TYPE_judge_string std::string

#define JUDGE_ARGUMENT_0(kind, index) judge_driver::judge_make<JUDGE_TYPE_##kind, kind, 0>(index)
#define JUDGE_ARGUMENT_1(kind, index) judge_driver::judge_make<std::vector<JUDGE_TYPE_##kind>, kind, 1>(index)
#define JUDGE_ARGUMENT_2(kind, index) \
    judge_driver::judge_make<std::vector<std::vector<JUDGE_TYPE_##kind>>, kind, 2>(index)

#define JUDGE_RESULT_0(kind) judge_driver::judge_return<kind, 0>(JUDGE_FUNCTION(JUDGE_ARGUMENTS))
#define JUDGE_RESULT_1(kind) judge_driver::judge_return<kind, 1>(JUDGE_FUNCTION(JUDGE_ARGUMENTS))
#define JUDGE_RESULT_2(kind) judge_driver::judge_return<kind, 2>(JUDGE_FUNCTION(JUDGE_ARGUMENTS))

void judge_call() { JUDGE_RESULT; }
