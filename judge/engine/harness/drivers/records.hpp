// Sends a C++ value or exception to the judge. It follows records.h, and comes before the submission, whose
// macros then do not reach it. It keeps to C++11, which a teacher may ask for.
#ifndef JUDGE_RECORDS_HPP
#define JUDGE_RECORDS_HPP
#pragma GCC system_header

#include <cxxabi.h>

#include <cassert>
#include <iostream>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <typeinfo>
#include <vector>

namespace judge_driver {

/// Of the overloads that fit a value, the one with the highest number is taken.
template <int number>
struct Priority : Priority<number - 1> {};
template <>
struct Priority<0> {};
template <bool holds>
using If = typename std::enable_if<holds>::type;

template <class T>
void write(T&& value);

inline std::string name_of(const std::type_info& type) {
    const char* name = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
    return name != nullptr ? name : type.name();
}

template <class Range>
void write_items(const char* start, Range& range, const char* end) {
    const char* separator = "";
    judge_write(start);
    for (auto&& item : range) {
        judge_write(separator);
        separator = ",";
        judge_driver::write(item);
    }
    judge_write(end);
}

template <std::size_t index, class T>
If<index == std::tuple_size<T>::value> write_members(const T&) {}
template <std::size_t index, class T>
If<index != std::tuple_size<T>::value> write_members(const T& value) {
    judge_write(index > 0 ? "," : "");
    judge_driver::write(std::get<index>(value));
    write_members<index + 1>(value);
}

template <class T>
If<std::is_arithmetic<T>::value> write_as(const T& value, Priority<9>) {
    const char kind = std::is_same<T, bool>::value       ? 'b'
                      : std::is_same<T, char>::value     ? 'c'
                      : std::is_floating_point<T>::value ? 'f'
                      : std::is_signed<T>::value         ? 'i'
                                                         : 'u';
    judge_write_value(kind, &value, sizeof value, -1);
}
template <class T>
If<std::is_enum<T>::value> write_as(const T& value, Priority<9>) {
    write_as(static_cast<long>(value), Priority<9>());
}
inline void write_as(const std::vector<bool>::reference& bit, Priority<9>) {
    judge_write(bit ? "true" : "false");
}
template <class T>
If<std::is_convertible<T&, const char*>::value && !std::is_class<T>::value> write_as(T& value, Priority<8>) {
    const char* text = value;
    judge_write_value('s', &text, sizeof text, -1);
}
template <class T>
If<std::is_same<typename T::traits_type::char_type, char>::value> write_as(T& text, Priority<7>,
                                                                           decltype(text.size()) = 0) {
    judge_write_text(text.data(), static_cast<long>(text.size()));
}
template <class T>
If<sizeof(typename T::mapped_type) != 0> write_as(T& map, Priority<6>) {
    write_items("{\"map\":[", map, "]}");
}
template <class T>
If<sizeof(typename T::key_type) != 0> write_as(T& set, Priority<5>) {
    write_items("{\"set\":[", set, "]}");
}
template <class T>
auto write_as(T& maybe, Priority<4>) -> decltype(maybe.has_value(), void(*maybe)) {
    maybe.has_value() ? judge_driver::write(*maybe) : judge_write("null");
}
template <class T>
auto write_as(T& range, Priority<3>) -> decltype(void(std::begin(range) != std::end(range))) {
    write_items("[", range, "]");
}
template <class T>
If<sizeof(std::tuple_size<typename std::remove_const<T>::type>) != 0> write_as(T& tuple, Priority<2>) {
    judge_write("[");
    write_members<0>(tuple);
    judge_write("]");
}
template <class T>
auto write_as(T& pointer, Priority<1>) -> decltype(void(*pointer), void(pointer == nullptr)) {
    judge_write(pointer == nullptr ? "null" : "{\"opaque\":\"pointer\"}");
}
template <class T>
void write_as(T& /*value*/, Priority<0>) {
    judge_write("{\"opaque\":");
    judge_write_text(name_of(typeid(T)).c_str(), -1);
    judge_write("}");
}

template <class T>
void write(T&& value) {
    judge_driver::write_as(value, Priority<9>());
}

/// `(expression), Result()` sends the expression's value. For a void one, the built-in comma is used.
struct Result {
    bool was_sent;
};
template <class T>
Result operator,(T&& value, Result /*unsent*/) {
    std::cout.flush();
    judge_open_record("{\"value\":");
    judge_driver::write(value);
    judge_close_record("}");
    return Result{true};
}

inline void conclude(Result result) {
    if (result.was_sent) return;
    std::cout.flush();
    judge_open_record("{");
    judge_close_record("}");
}

inline void write_kinds(const std::type_info& type) {
    judge_write_text(name_of(type).c_str(), -1);
    std::vector<const std::type_info*> bases;
    if (auto one = dynamic_cast<const abi::__si_class_type_info*>(&type)) bases.push_back(one->__base_type);
    auto many = dynamic_cast<const abi::__vmi_class_type_info*>(&type);
    for (unsigned i = 0; many != nullptr && i < many->__base_count; ++i)
        bases.push_back(many->__base_info[i].__base_type);
    for (const std::type_info* base : bases) {
        judge_write(",");
        write_kinds(*base);
    }
}

inline void send_exception(const char* message) {
    std::cout.flush();
    judge_open_record("{\"raises\":[");
    write_kinds(*abi::__cxa_current_exception_type());
    judge_write("],\"message\":");
    judge_write_text(message, -1);
    judge_close_record("}");
}

/// False if it throws.
inline bool run(void (*test)()) {
    try {
        test();
        return true;
    } catch (const std::exception& error) {
        send_exception(error.what());
    } catch (const char* message) {
        send_exception(message);
    } catch (...) {
        send_exception("");
    }
    return false;
}

}  // namespace judge_driver

#define JUDGE_SEND(...) judge_driver::conclude(((__VA_ARGS__), judge_driver::Result{false}))
#endif
