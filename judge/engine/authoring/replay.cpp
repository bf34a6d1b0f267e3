#include "judge/engine/authoring/replay.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

#include "judge/kit/generator.hpp"

namespace judge::authoring {

Recording read_recording(const std::string& printed) {
    const std::size_t marker = printed.rfind(kit::Generator::record_marker);
    Recording recording{printed.substr(0, marker)};
    if (marker == printed.npos) return recording;
    std::istringstream numbers(printed.substr(marker + kit::Generator::record_marker.size()));
    std::size_t choices = 0;
    std::size_t spans = 0;
    numbers >> choices >> spans;
    for (kit::Choice one; recording.choices.size() < choices && numbers >> one.low >> one.high >> one.value;)
        recording.choices.push_back(one);
    for (kit::Span one;
         recording.spans.size() < spans && numbers >> one.begin >> one.end >> one.count >> one.element;) {
        if (one.end <= recording.choices.size() && one.count < std::ssize(recording.choices))
            recording.spans.push_back(one);
    }
    return recording;
}

namespace {

input::Complexity complexity_of(const Recording& recording) {
    input::Complexity total{split_words(recording.input).size()};
    for (const kit::Choice& choice : recording.choices) {
        total.nonzero += choice.value != kit::simplest(choice.low, choice.high) ? 1 : 0;
        total.magnitude += std::log1p(std::abs(static_cast<double>(choice.value)));
    }
    total.magnitude += static_cast<double>(recording.input.size());
    return total;
}

class ChoiceShrinker {
public:
    ChoiceShrinker(prepare::AuthorTools& tools, const AuthorProgram& generator, Recording failing,
                   const input::ShrinkOracle& oracle)
        : tools_(tools), generator_(generator), oracle_(oracle), best_(std::move(failing)) {}

    input::Shrunk run() {
        for (input::Complexity before{SIZE_MAX}; complexity_of(best_) < before && oracle_.has_time();) {
            before = complexity_of(best_);
            for (std::size_t position = 0; position < best_.choices.size() && oracle_.has_time(); ++position)
                drop_elements(position);
            for (std::size_t position = 0; position < best_.choices.size() && oracle_.has_time(); ++position)
                lower(position);
        }
        return {best_.input, complexity_of(best_)};
    }

private:
    /// Replays the best choices with one changed, and without those that `is_dropped` marks.
    bool attempt(std::size_t position, kit::Integer value, const std::vector<bool>& is_dropped = {}) {
        std::string stream;
        for (std::size_t i = 0; i < best_.choices.size(); ++i) {
            if (is_dropped.empty() || !is_dropped[i])
                stream += std::to_string(i == position ? value : best_.choices[i].value) + "\n";
        }
        try {
            const store::Blob printed = tools_.generate(generator_, 0, store::Blob(stream),
                                                        {"JUDGE_KIT_REPLAY=1", "JUDGE_KIT_RECORD=1"});
            Recording candidate = read_recording(printed.read());
            if (complexity_of(candidate) >= complexity_of(best_) ||
                (candidate.input != best_.input && !oracle_.still_fails(candidate.input)))
                return false;
            best_ = std::move(candidate);
            return true;
        } catch (const prepare::AuthorProgramError&) {
            return false;  // it was not written for these choices
        }
    }

    void drop_elements(std::size_t position) {
        const auto counts_it = [&](const kit::Span& span) {
            return span.count == static_cast<std::ptrdiff_t>(position);
        };
        if (std::ranges::none_of(best_.spans, counts_it)) return;
        const auto size = [&] { return position < best_.choices.size() ? best_.choices[position].value : 0; };
        const kit::Integer low = best_.choices[position].low;
        for (kit::Integer count = size() - low; count > 0; count = count == 1 ? 0 : (count + 1) / 2) {
            for (kit::Integer first = 0;
                 first + count <= size() && size() - count >= low && oracle_.has_time();) {
                std::vector<bool> is_dropped(best_.choices.size());
                for (const kit::Span& span : best_.spans) {
                    const auto element = static_cast<kit::Integer>(span.element);
                    if (!counts_it(span) || element < first || element >= first + count) continue;
                    for (std::size_t i = span.begin; i < span.end; ++i) is_dropped[i] = true;
                }
                if (!attempt(position, size() - count, is_dropped)) first += count;
            }
        }
    }

    void lower(std::size_t position) {
        kit::Integer passes = kit::simplest(best_.choices[position].low, best_.choices[position].high);
        kit::Integer fails = best_.choices[position].value;
        if (fails == passes || attempt(position, passes)) return;
        for (kit::Integer middle = 0;
             (middle = std::midpoint(passes, fails)) != passes && oracle_.has_time();)
            (attempt(position, middle) ? fails : passes) = middle;
    }

    prepare::AuthorTools& tools_;
    const AuthorProgram& generator_;
    const input::ShrinkOracle& oracle_;
    Recording best_;
};

}  // namespace

Recording record(prepare::AuthorTools& tools, const AuthorProgram& generator, std::uint64_t seed,
                 std::optional<std::int64_t> budget) {
    Strings environment;
    // With a description of the input, shrinking needs no record.
    if (!tools.problem().input) environment.emplace_back("JUDGE_KIT_RECORD=1");
    if (budget) environment.push_back("JUDGE_KIT_BUDGET=" + std::to_string(*budget));
    return read_recording(tools.generate(generator, seed, store::Blob(), environment).read());
}

input::Shrunk shrink_recording(prepare::AuthorTools& tools, const AuthorProgram& generator, Recording failing,
                               const input::ShrinkOracle& oracle) {
    return ChoiceShrinker(tools, generator, std::move(failing), oracle).run();
}

}  // namespace judge::authoring
