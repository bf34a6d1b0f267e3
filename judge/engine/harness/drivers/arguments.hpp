// Turns what driver_io.c has read into the arguments of a C++ method. It follows driver.h and records.hpp.
#ifndef JUDGE_ARGUMENTS_HPP
#define JUDGE_ARGUMENTS_HPP

namespace judge_driver {

template <class Number>
void read(const judge_value& value, Number& number) {
    number = static_cast<Number>(value.judge_whole);
}
inline void read(const judge_value& value, double& number) { number = value.judge_fraction; }
inline void read(const judge_value& value, std::string& text) { text = value.judge_text; }
template <class Item>
void read(const judge_value& value, std::vector<Item>& list) {
    for (judge_size i = 0; i < value.judge_length; ++i) {
        Item item;
        judge_driver::read(value.judge_items[i], item);
        list.push_back(item);
    }
}

}  // namespace judge_driver
#endif
