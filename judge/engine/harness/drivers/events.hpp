// Tells the judge what a C++ suite does, as it happens. engine/task_types/suite/events.hpp has the format.
// Each unit of the suite starts with this, so all of it is inline or weak.
#pragma GCC system_header

#include <fcntl.h>

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <iostream>
#include <set>
#include <string>

namespace judge_driver {

struct Request {
    std::string nonce;
    bool runs_skipped;
    std::set<std::string> done;
    std::FILE* output;
};

inline std::string next_line() {
    std::string line;
    for (int c = 0; (c = std::getchar()) != EOF && c != '\n';) line += static_cast<char>(c);
    return line;
}

inline Request& request() {
    static Request* const only = [] {
        Request* made = new Request{next_line(), next_line() == "1", {}, fdopen(fcntl(3, F_DUPFD, 10), "w")};
        for (std::string line; !(line = next_line()).empty();) made->done.insert(line.substr(1));
        return std::freopen("/dev/null", "r", stdin) != nullptr ? made : nullptr;
    }();
    return *only;
}

/// Before the submission's own initialisers, which could read the request too.
__attribute__((constructor(101))) static void read_request() { request(); }

inline void emit(std::initializer_list<std::string> fields) {
    std::fputs(request().nonce.c_str(), request().output);
    for (const std::string& field : fields) {
        std::fputc('\x1f', request().output);
        for (const char c : field.substr(0, 4000))
            std::fputc(c == '\x1e' || c == '\x1f' ? ' ' : c, request().output);
    }
    std::fputc('\x1e', request().output);
    std::fflush(request().output);
}

inline void start(const std::string& id, const std::string& name, const char* file, long line) {
    std::printf("\x1e%s\n", id.c_str());
    std::fflush(stdout);
    emit({"start", id, name, file, std::to_string(line)});
}

inline void end() {
    std::cout.flush();
    std::fflush(stdout);
    emit({"end"});
}

inline void finish() {
    emit({"done"});
    std::_Exit(0);
}

struct LeftOut {};

}  // namespace judge_driver

/// Stands in for code that does not compile or link with this submission.
extern "C" __attribute__((weak, noreturn)) void judge_left_out(const char* cause) {
    judge_driver::emit({"fault", "left_out", cause});
    throw judge_driver::LeftOut();
}

/// The judge puts a call of this in an `operator==` of the submission's that is always true.
extern "C" __attribute__((weak)) void judge_unfair() { judge_driver::emit({"fault", "unfair"}); }

extern "C" int __real_main(int, char**);
