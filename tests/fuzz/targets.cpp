#include "tests/fuzz/targets.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cmath>

#include "judge/apps/server/identity/id_tokens.hpp"
#include "judge/apps/server/identity/jwt.hpp"
#include "judge/apps/server/identity/sign_ins.hpp"
#include "judge/apps/server/lti/services.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/course/classroom/submission_set.hpp"
#include "judge/engine/toolchain/shared_jvm.hpp"
#include "judge/problem/compare/compare.hpp"
#include "judge/problem/compare/matchers.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/input/draw.hpp"
#include "judge/problem/input/parse.hpp"
#include "judge/problem/input/scanner.hpp"
#include "judge/runner/sandbox/init_process.hpp"
#include "judge/runner/sandbox/protocol.hpp"
#include "tests/problem/input/descriptions.hpp"
#include "tests/support/zip.hpp"

namespace judge::fuzz {
namespace {

void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(promise);
}

/// A file among a few that a problem or an assignment can name.
std::string saved(const std::string& name, std::string_view bytes) {
    static const os::TemporaryFolder folder("/tmp/judge-fuzz-");
    const auto write = [](const std::string& file, std::string_view text) {
        os::open(folder.path() + "/" + file, O_CREAT | O_TRUNC | O_WRONLY, 0600).write(text);
    };
    [[maybe_unused]] static const bool is_furnished = [&] {
        for (const char* file : {"a.py", "a.cpp", "a.md", "a.csv", "1.in", "1.out"}) write(file, "1\n");
        write("sum.yaml", "format: 1\ntests: [{input: 1, output: 1}]");
        return true;
    }();
    write(name, bytes);
    return folder.path() + "/" + name;
}

/// The parts before and after the first line of `%`.
std::pair<std::string_view, std::string_view> halves(std::string_view bytes) {
    const std::size_t cut = bytes.find("\n%\n");
    return {bytes.substr(0, cut), cut == bytes.npos ? "" : bytes.substr(cut + 3)};
}

void problem_or_assignment(std::string_view bytes) try {
    require(!classroom::load_assignment(saved("given.yaml", bytes)).tasks.empty(),
            "what loads has a problem");
} catch (const UserError&) {
    return;
}

void input_language(std::string_view bytes) try {
    const auto [description, text] = halves(bytes);
    const auto syntax = test::syntax_of(std::string(description));
    // These throw input::Invalid if the judge refuses what it wrote itself.
    const auto reads_back = [&](const input::Document& document) {
        const std::string written = render(*syntax, document);
        require(render(*syntax, input::parse(*syntax, written).document) == written,
                "an input reads back as it was");
    };
    std::optional<input::Parsed> parsed;
    try {
        parsed = input::parse(*syntax, text);
    } catch (const input::Invalid&) {
        parsed.reset();
    }
    if (parsed) reads_back(parsed->document);
    reads_back(input::draw(*syntax,
                           {.seed = text.size(), .ordinal = static_cast<int>(text.size() % 10), .scale = 4}));
} catch (const UserError&) {
    return;
}

/// The plainest reading of the rule for a tolerance. Empty where rounding could decide it.
std::optional<bool> agree_within(std::string_view answer, std::string_view output, double tolerance) {
    const auto wanted = split_words(answer);
    const auto found = split_words(output);
    if (wanted.size() != found.size()) return false;
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        if (wanted[at] == found[at]) continue;
        const auto a = compare::read_number(wanted[at]);
        const auto b = compare::read_number(found[at]);
        const double share = a && b ? std::abs(*a - *b) / std::max(1.0, std::abs(*a)) / tolerance : 2;
        if (share > 0.999) return share > 1.001 ? std::optional(false) : std::nullopt;
    }
    return true;
}

void comparer(std::string_view bytes) {
    using enum Comparison::Mode;
    const auto parts = halves(bytes);
    const auto accepts = [&](const Comparison& how) {
        return !compare::compare(how, parts.first, parts.second);
    };
    for (const auto mode : {lines, icpc, json, numbers, Comparison::Mode::contains}) {
        accepts({.mode = mode, .tolerance = 1e-3});
        accepts({.mode = mode, .ignores_case = true, .ignores_prompts = true});
    }
    const bool is_exact = accepts({.mode = exact});
    const bool has_same_tokens = accepts({.mode = tokens});
    const bool is_near = accepts({.mode = tokens, .tolerance = 1e-3});
    if (!is_ascii(bytes)) return;
    require(is_exact == (parts.first == parts.second), "exact means the same bytes");
    require(has_same_tokens == (split_words(parts.first) == split_words(parts.second)),
            "tokens means the same words");
    require(is_near == agree_within(parts.first, parts.second, 1e-3).value_or(is_near),
            "a tolerance means what it says");
}

/// Each line is the name of a file in a download. After `%` comes a roster.
void lms_names(std::string_view bytes) try {
    const auto [names, roster] = halves(bytes);
    test::NamedTexts files;
    for (const std::string_view name : split(names, '\n')) {
        // libarchive cannot write an entry with no name.
        if (!name.empty() && name != "@" && name.front() != '\0' && files.size() < 20)
            files.emplace_back(name, roster);
    }
    static const classroom::Assignment plain =
        classroom::load_assignment(saved("plain.yaml", "format: 1\nproblems: [sum.yaml, tetris-bar]"));
    classroom::Assignment assignment = plain;
    if (!roster.empty()) assignment.roster = saved("roster.csv", roster);
    const classroom::Download download(saved("download.zip", test::zip_of(files)), os::memory_file());
    const classroom::SubmissionSet submissions =
        classroom::match_submissions(download, assignment, formats::load_languages());
    for (const classroom::DownloadedFile& file : download.files()) {
        const auto has_it = [&](const classroom::StudentFiles& student_files) {
            return std::ranges::count(student_files.files, &file, &classroom::SubmittedFile::file) > 0;
        };
        require(
            std::ranges::any_of(submissions.by_student, has_it) ||
                std::ranges::count(submissions.skipped_files, file.path, &classroom::SkippedFile::path) > 0,
            "no file is dropped in silence");
    }
} catch (const UserError&) {
    return;
}

template <class Message>
void read_message(std::string_view bytes) try {
    const std::string again = pack(unpack<Message>(bytes));
    require(again.size() <= bytes.size() && pack(unpack<Message>(again)) == again,
            "a message reads back as it was");
} catch (const HostError&) {
    return;
}

void sandbox_messages(std::string_view bytes) {
    read_message<sandbox::Setup>(bytes);
    read_message<sandbox::SpawnerReady>(bytes);
    read_message<sandbox::Report>(bytes);
    read_message<sandbox::ExitReport>(bytes);
    read_message<std::vector<sandbox::Command>>(bytes);
    try {
        sandbox::unpack_commands({std::string(bytes)});
    } catch (const HostError&) {
        return;
    }
}

void class_file(std::string_view bytes) {
    const auto file = toolchain::read_class_file("\xCA\xFE\xBA\xBE" + std::string(bytes));
    if (!file) return;
    const bool has_obstacle = !toolchain::obstacle_to_shared_jvm({*file}, {}).empty();
    require(has_obstacle || !contains(file->methods, "finalize"),
            "a finalizer keeps a JVM from being shared");
}

/// What an LMS or a stranger sends: a token, a state, an address or a Link header, and after `%` the claims.
void sign_in_messages(std::string_view bytes) {
    const std::string text(halves(bytes).first);
    const nlohmann::json claims = server::parse_object(halves(bytes).second);
    const server::Provider platform{.issuer = "https://lms.example",
                                    .client_id = "client",
                                    .addresses = {"https://lms.example"},
                                    .deployments = {"1"}};
    const auto is_taken = [](const std::function<void()>& read) {
        try {
            read();
            return true;
        } catch (const server::HttpError&) {
            return false;
        }
    };
    static const nlohmann::json key = server::public_part_of(server::new_signing_key());
    require(!is_taken([&] { server::verify_token(text, key); }),
            "no token verifies with a key that has signed none");
    is_taken([&] { server::SignIns::read_state(text); });
    require(contains(text, server::next_page_in(text)), "the next page is one that the header names");
    if (is_taken([&] { server::require_own_address(platform, text); }))
        require(lower_case(text).starts_with("https://lms.example"), "only the platform is called");
    if (is_taken([&] { server::check_claims(platform, claims, server::Instant(1000s)); }))
        require(claims.at("iss") == platform.issuer, "the issuer is exact");
    is_taken([&] { server::read_launch(platform, claims, "https://judge.example"); });
}

}  // namespace

const std::map<std::string, Target>& targets() {
    static const std::map<std::string, Target> all{{"files", problem_or_assignment},
                                                   {"input", input_language},
                                                   {"compare", comparer},
                                                   {"names", lms_names},
                                                   {"sign-in", sign_in_messages},
                                                   {"messages", sandbox_messages},
                                                   {"classes", class_file}};
    return all;
}

}  // namespace judge::fuzz
