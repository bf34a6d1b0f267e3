#include "judge/kit/checker.hpp"

int main(int argc, char** argv) {
    judge::kit::Checker check(argc, argv);
    if (check.pass() == 1) {
        const std::string word = check.output.word();
        check.require(word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos,
                      "the word has something other than lower-case letters");
        check.next_pass("decode " + word + "\n");
    }
    check.input.word();
    check.require(check.output.integer() == check.input.integer(), "that is another number");
    check.accept();
}
