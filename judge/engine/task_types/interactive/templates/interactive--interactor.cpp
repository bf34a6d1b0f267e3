#include "judge/kit/checker.hpp"

int main(int argc, char** argv) {
    judge::kit::Interactor talk(argc, argv);
    const auto secret = talk.input.integer();
    for (int turn = 0; turn < 10; ++turn) {
        const auto guess = talk.output.integer("guess", 1, 1000);
        talk.say(guess == secret ? "right" : guess < secret ? "higher" : "lower");
        if (guess == secret) talk.accept();
    }
    talk.reject("ten guesses, and none was right");
}
