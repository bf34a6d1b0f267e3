#include "judge/engine/toolchain/warm_starts.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/engine/toolchain/compiler.hpp"
#include "judge/engine/toolchain/placeholders.hpp"

namespace judge::toolchain {
namespace {

constexpr std::size_t max_cached = 8;

struct WarmStartRecord {
    bool has_failed = false;
    /// Both are empty if it has only been wanted.
    std::string name;
    Digest digest;
    int times_wanted = 0;

    static auto members(auto& self) {
        return std::tie(self.has_failed, self.name, self.digest, self.times_wanted);
    }
};

std::optional<exec::NamedBlob> product_of(exec::Executor& executor, const CompileJob& job, const Digest& key,
                                          int uses_to_repay) {
    WarmStartRecord record = executor.load_record<WarmStartRecord>(key).value_or(WarmStartRecord());
    if (record.has_failed) return std::nullopt;
    if (record.name.empty() && ++record.times_wanted < uses_to_repay) {
        executor.save_record(key, record);
        return std::nullopt;
    }
    if (const auto blob = executor.store().find_unless_changed(record.digest))
        return exec::NamedBlob{record.name, *blob};

    const Compiled made = compile(executor, job, std::nullopt);
    if (!made.succeeded || made.products.empty()) {
        executor.save_record(key, WarmStartRecord{.has_failed = true});
        return std::nullopt;
    }
    const exec::NamedBlob& product = *std::ranges::max_element(
        made.products, {}, [](const exec::NamedBlob& one) { return one.blob.size(); });
    executor.save_record(key, WarmStartRecord{false, product.name, product.blob.digest()});
    return product;
}

}  // namespace

std::string warm_start_text(const Language& language, const Layout& layout) {
    if (language.warm_start.make.empty()) return "";
    if (!layout.warm_start.empty()) return layout.warm_start;
    if (language.warm_start.lines.empty())
        return language.warm_start.sample.empty() ? language.hello : language.warm_start.sample;
    if (layout.files.size() != 1) return "";
    std::string text;
    for (const std::string_view line :
         Regex(language.warm_start.lines).captures(clip(layout.files[0].bytes, 8192)))
        text.append(line) += '\n';
    return text;
}

std::shared_ptr<const os::TemporaryFolder> WarmStarts::folder_for(const Language& language, const Tool& tool,
                                                                  const Layout& layout) {
    const std::string text = warm_start_text(language, layout);
    if (text.empty()) return nullptr;
    const std::string ending =
        language.warm_start.lines.empty() || !layout.warm_start.empty() ? "" : language.warm_start.sample;
    const std::string first_line = text.substr(0, text.find('\n') + 1);
    if (!layout.warm_start.empty() || language.warm_start.lines.empty() || first_line == text)
        return folder_for(language, tool, text + ending, 2);
    // Students list their headers in many orders, but most start with the same one, and it is the largest.
    const auto whole = folder_for(language, tool, text + ending, 4);
    return whole ? whole : folder_for(language, tool, first_line + ending, 2);
}

std::shared_ptr<const os::TemporaryFolder> WarmStarts::folder_for(const Language& language, const Tool& tool,
                                                                  const std::string& text,
                                                                  int uses_to_repay) {
    const std::vector<exec::NamedBlob> sources{{"start" + language.extensions.front(), store::Blob(text)}};
    const Layout own{.compiled = {sources[0].name}};
    const Strings command =
        Placeholders{language, tool, own, std::nullopt}.fill(language.warm_start.make, "../source/");
    const Digest key = key_of("warm start", text, command, tool.identity, language.environment);

    std::unique_lock lock(mutex_);
    if (const auto found = std::ranges::find(recent_, key, &Entry::key); found != recent_.end())
        return found->folder;
    recent_.push_front({key});
    lock.unlock();

    std::shared_ptr<os::TemporaryFolder> folder;
    try {
        if (const auto product =
                product_of(executor_, {language, tool, command, sources, {}}, key, uses_to_repay)) {
            folder = executor_.stage(sources);
            product->blob.link_or_copy(folder->path() + "/" + product->name);
        }
    } catch (const HostError&) {
        folder.reset();  // as on a full disk; the compile can do without
    }
    lock.lock();
    std::erase_if(recent_, [&](const Entry& entry) { return entry.key == key; });
    if (folder) recent_.push_front({key, folder});
    if (recent_.size() > max_cached) recent_.pop_back();
    return folder;
}

}  // namespace judge::toolchain
