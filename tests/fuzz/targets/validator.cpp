// The input validator that goes into an exported package, against the judge's own.

#include "judge/common/base/bundled.hpp"
#include "judge/common/os/child_process.hpp"
#include "judge/course/export/input_syntax_json.hpp"
#include "judge/problem/input/draw.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/problem/input/descriptions.hpp"

namespace judge::fuzz {
namespace {

/// Starting Python takes far longer than validating, so one process runs the script for every input.
class ExportedValidator {
public:
    bool accepts(const std::string& text) {
        requests_.writer.write(saved("validated.in", text) + "\n");
        const std::string code = replies_.reader.read(Bytes{2});
        require(code == "42" || code == "43", "the exported validator gives a verdict");
        return code == "42";
    }

private:
    static constexpr const char* loop = R"(
import sys
script = compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
for path in sys.__stdin__:
    try:
        with open(path.strip()) as sys.stdin:
            exec(script, {"__file__": sys.argv[1]})
    except BaseException as end:
        print(getattr(end, "code", "--"), end="", flush=True)
)";
    os::Pipe requests_ = os::make_pipe();
    os::Pipe replies_ = os::make_pipe();
    os::ChildProcess python_{
        {.arguments = {"/usr/bin/python3", "-S", "-c", loop,
                       saved("validator", bundled_text("course/export/scripts/input_validator.py"))},
         .input = requests_.reader.get(),
         .output = replies_.writer.get()}};
};

}  // namespace

/// A description, and after `%` an input.
void exported_validator(std::string_view bytes) try {
    const auto [description, rest] = halves(bytes);
    const auto syntax = test::syntax_of(std::string(description));
    if (!syntax || syntax->is_json) return;
    static ExportedValidator validator;
    saved("validator.json",
          R"({"commands": [], "description": )" + exporting::input_syntax_json(*syntax) + "}");
    const std::string text(rest);
    require(validator.accepts(text) == test::is_tidy_and_valid(*syntax, text), "both validators agree");
    const input::Document drawn = input::draw(
        *syntax, {.seed = text.size(), .ordinal = static_cast<int>(text.size() % 10), .scale = 4});
    require(validator.accepts(render(*syntax, drawn)), "the exported validator takes what the judge draws");
} catch (const UserError&) {
    return;
}

}  // namespace judge::fuzz
