#include "judge/engine/authoring/guided.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>

#include "judge/engine/authoring/constants.hpp"
#include "judge/engine/authoring/tracing.hpp"
#include "judge/problem/input/draw.hpp"

namespace judge::authoring {
namespace {

using input::EditableInput;
using Position = EditableInput::Position;

/// A longer input has too many places to try.
constexpr std::size_t max_explored_size = 2000;
constexpr std::size_t max_probed_positions = 8;
constexpr std::size_t max_targets = 16;
constexpr std::size_t max_remembered_traces = 2000;

/// The search over one program.
class Explorer {
public:
    Explorer(std::unique_ptr<TracedProgram> program, const InputSyntax& syntax, evaluate::TestData model,
             const GuidedHooks& hooks, std::vector<std::string>& corpus)
        : program_(std::move(program)),
          syntax_(syntax),
          test_(std::move(model)),
          hooks_(hooks),
          corpus_(corpus) {
        test_.scope = toolchain::RuntimeScope::search;
    }

    /// Empty once the search is over.
    const Trace& trace(const std::string& text) {
        static const Trace none;
        const Digest key = digest_of(text);
        if (const auto known = traces_.find(key); known != traces_.end()) return known->second;
        if (!hooks_.goes_on()) return none;
        test_.input = store::Blob(text);
        Trace& made = traces_[key] = program_->run(test_);
        const std::size_t before = covered_.size();
        covered_.insert(made.coverage.begin(), made.coverage.end());
        made.coverage = {};
        for (const auto& [site, comparison] : made.closest) {
            if (comparison.distance() == 0) attempts_[site] = solved;
        }
        if (covered_.size() == before) return made;
        hooks_.judge(text);
        if (text.size() > max_explored_size) return made;
        waiting_.push_back(text);
        if (!contains(corpus_, text)) corpus_.push_back(text);
        return made;
    }

    /// Takes the newest input that added coverage, so that a nest of conditions is followed inward. With none
    /// waiting, it takes `fresh`, and gives each comparison one more attempt. False if it had nothing to aim
    /// at.
    bool explore_next(const std::string& fresh) {
        if (traces_.size() > max_remembered_traces) traces_.clear();
        const bool is_idle = waiting_.empty();
        // With no comparison left to aim at, tracing only slows chance down, so it is done ever more rarely.
        const auto is_solved = [](const auto& entry) { return entry.second == solved; };
        aimless_rounds_ = is_idle && std::ranges::all_of(attempts_, is_solved) ? aimless_rounds_ + 1 : 0;
        if (aimless_rounds_ % (1 + aimless_rounds_ / 16) != 0) return false;
        const std::string text = is_idle ? fresh : waiting_.back();
        if (!is_idle) waiting_.pop_back();
        max_attempts_ += is_idle ? 1 : 0;
        if (text.size() <= max_explored_size) explore(text);
        return aimless_rounds_ == 0;
    }

private:
    static constexpr int solved = INT32_MAX;

    bool is_open(std::uint32_t site) { return attempts_[site] != solved; }

    void explore(const std::string& text) {
        const Trace& own = trace(text);
        std::vector<std::uint32_t> targets;
        for (const auto& entry : own.closest) {
            if (attempts_[entry.first] < max_attempts_) targets.push_back(entry.first);
        }
        std::ranges::stable_sort(targets, {}, [&](std::uint32_t site) { return attempts_[site]; });
        targets.resize(std::min(targets.size(), max_targets));
        for (const std::uint32_t site : targets) ++attempts_[site];
        const EditableInput input(syntax_, text);
        for (const std::uint32_t site : targets) substitute(input, site, own.closest.at(site));

        std::vector<Position> probed = input.positions();
        std::ranges::stable_sort(probed, {},
                                 [](const Position& one) { return one.kind == Position::Kind::character; });
        probed.resize(std::min(probed.size(), max_probed_positions));
        for (const Position& position : probed) {
            std::erase_if(targets, [&](std::uint32_t site) { return !is_open(site); });
            for (const std::uint32_t site : targets)
                solve(input, position, site, own.closest.at(site).distance());
        }
    }

    /// With the position at this value. Empty if no valid input has that, or its run does not get there.
    std::optional<long double> distance_at(const EditableInput& input, const Position& position,
                                           std::int64_t value, std::uint32_t site) {
        const auto text = input.with_value(position, value);
        if (!text) return std::nullopt;
        const bool was_open = is_open(site);
        const Trace& found = trace(*text);
        const auto reached = found.closest.find(site);
        if (reached == found.closest.end()) return std::nullopt;
        // An off-by-one lies on the boundary, or on either side.
        for (const int step : was_open && !is_open(site) ? std::vector{-1, 1} : std::vector<int>()) {
            const bool fits = step < 0 ? value > position.bounds.low : value < position.bounds.high;
            if (const auto beside = fits ? input.with_value(position, value + step) : std::nullopt)
                trace(*beside);
        }
        return reached->second.distance();
    }

    static std::int64_t nearest_value(const Position& position, long double wanted) {
        return static_cast<std::int64_t>(
            std::clamp<long double>(std::round(wanted), position.bounds.low, position.bounds.high));
    }

    /// Where one side of the comparison stands in the input as it is, it becomes the other side.
    void substitute(const EditableInput& input, std::uint32_t site, const Trace::Comparison& comparison) {
        int tries = 0;
        for (const Position& position : input.positions()) {
            const auto scale = static_cast<long double>(power_of_ten(position.decimals));
            for (const auto& [seen, wanted] :
                 {std::pair(comparison.left, comparison.right), {comparison.right, comparison.left}}) {
                if (std::round(seen * scale) == position.value && is_open(site) &&
                    nearest_value(position, wanted * scale) == std::round(wanted * scale) && ++tries <= 4)
                    distance_at(input, position, nearest_value(position, wanted * scale), site);
            }
        }
    }

    /// The secant method, which takes one step where the distance is linear in the value. Once the distance
    /// has had both signs, every other step is a bisection.
    void solve(const EditableInput& input, const Position& position, std::uint32_t site,
               long double distance) {
        struct Point {
            std::int64_t value;
            long double distance;
        };
        Point last{position.value, distance};
        std::optional<Point> other_side;
        std::int64_t value = position.value < position.bounds.high ? position.value + 1 : position.value - 1;
        for (int step = 0; step < (other_side ? 40 : 6) && value != last.value && is_open(site); ++step) {
            const auto found = distance_at(input, position, value, site);
            if (!found) return;
            const Point now{value, *found};
            if (now.distance == last.distance && !other_side) {
                // A quotient moves only with a long step.
                if (step > 0 || position.kind != Position::Kind::number) return;
                value = nearest_value(
                    position, value + (static_cast<long double>(position.bounds.high) - value) * 0.618L);
                last = now;
                continue;
            }
            if ((now.distance < 0) != (last.distance < 0)) other_side = last;
            const Point& partner = other_side.value_or(last);
            const long double span = static_cast<long double>(now.value) - partner.value;
            if (other_side && std::abs(span) <= 1) return;
            const long double share =
                other_side && step % 2 == 0 ? 0.5L : now.distance / (now.distance - partner.distance);
            value = nearest_value(position, now.value - span * share);
            if (other_side && (value == now.value || value == partner.value))
                value += (value == now.value) == (span > 0) ? -1 : 1;
            last = now;
        }
    }

    std::unique_ptr<TracedProgram> program_;
    const InputSyntax& syntax_;
    evaluate::TestData test_;
    const GuidedHooks& hooks_;
    std::vector<std::string>& corpus_;
    std::map<Digest, Trace> traces_;
    std::set<std::uint64_t> covered_;
    std::vector<std::string> waiting_;
    /// By site, how many inputs it was tried from.
    std::map<std::uint32_t, int> attempts_;
    int max_attempts_ = 2;
    int aimless_rounds_ = 0;
};

}  // namespace

void search_guided(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                   const std::vector<toolchain::Sources>& programs, const evaluate::TestData& model,
                   std::uint64_t seed, const GuidedHooks& hooks) {
    const InputSyntax& syntax = *prepared.problem.input;
    kit::Random random(seed);
    Constants constants;
    std::vector<std::string> corpus;
    std::deque<Explorer> explorers;
    for (const toolchain::Sources& sources : programs) {
        constants.add(sources, !hooks.hides_others || &sources == programs.data());
        if (!hooks.goes_on()) return;
        const auto start = std::chrono::steady_clock::now();
        if (auto traced = TracedProgram::build(toolchain, prepared, sources))
            explorers.emplace_back(std::move(traced), syntax, model, hooks, corpus);
        hooks.on_build(std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start));
    }
    std::set<Digest> tried;
    for (int round = 0, idle = 0; idle < 200 && hooks.goes_on(); ++round) {
        const std::string fresh =
            input::render(syntax, input::draw(syntax, {random.bits(), 0, 3 + round % 5, round % 2 == 1}));
        bool has_aim = false;
        for (Explorer& explorer : explorers) has_aim |= explorer.explore_next(fresh);
        idle = tried.insert(digest_of(fresh)).second && has_aim ? 0 : idle + 1;
        std::optional<std::string> text =
            corpus.empty() || random.chance(1, 2) ? fresh : corpus[random.index_below(corpus.size())];
        for (auto edits = random.between(1, 3); edits > 0 && text && text->size() <= max_explored_size;
             --edits) {
            text = constants.put_into(EditableInput(syntax, *text), random);
            if (!text || !tried.insert(digest_of(*text)).second || !hooks.goes_on()) continue;
            hooks.judge(*text);
            idle = 0;
        }
    }
}

}  // namespace judge::authoring
