#include "judge/engine/checks/memcheck_report.hpp"

#include <map>
#include <pugixml.hpp>

namespace judge::checks {
namespace {

using OwnName = std::function<std::string(const std::string&, const std::string&)>;

/// The innermost frame that is the submission's.
Finding place_of(const pugi::xml_node& stack, const OwnName& own_name_of) {
    for (const pugi::xml_node& frame : stack.children("frame")) {
        if (std::string name = own_name_of(frame.child_value("dir"), frame.child_value("file"));
            !name.empty())
            return {std::move(name), frame.child("line").text().as_int()};
    }
    return {};
}

UserMessage words_for(const std::string& kind, bool has_place) {
    static const std::map<std::string, UserMessage> words{
        {"InvalidRead", tr("this reads memory that it may not")},
        {"InvalidWrite", tr("this writes memory that it may not")},
        {"InvalidFree", tr("this frees memory that is not allocated")},
        {"MismatchedFree", tr("this frees memory in the wrong way: malloc goes with free, new with delete, "
                              "and new[] with delete[]")},
        {"UninitCondition", tr("this depends on a value that was never set")},
        {"UninitValue", tr("this depends on a value that was never set")},
        {"SyscallParam", tr("this passes memory to the system that was never set, or is not allocated")},
        {"Overlap", tr("this copies between parts of memory that overlap")},
        {"FishyValue", tr("this asks for a negative amount of memory")}};
    if (kind.starts_with("Leak_"))
        return has_place ? tr("memory that is allocated here is never freed")
                         : tr("memory is allocated and never freed");
    const auto known = words.find(kind);
    return known != words.end() ? known->second : tr("this misuses memory");
}

/// What Valgrind knows of the address, from the text and the stack that follow the error's own.
UserMessage circumstance_of(const pugi::xml_node& error, const OwnName& own_name_of) {
    const std::string about = error.child_value("auxwhat");
    const Finding block = place_of(error.child("auxwhat").next_sibling("stack"), own_name_of);
    const std::string where = block.file + ":" + std::to_string(block.line);
    if (about.starts_with("Address 0x0 ")) return tr("the pointer is null");
    if (block.file.empty()) return {};
    if (about.ends_with("free'd")) return tr("it was freed at {1}", where);
    if (contains(about, " inside a block") && !contains(error.child_value("kind"), "Invalid"))
        return tr("it was allocated at {1}", where);
    return about.ends_with("alloc'd") ? tr("it does not fit the block that was allocated at {1}", where)
                                      : UserMessage();
}

}  // namespace

MemcheckReport read_memcheck_report(const std::string& xml, const OwnName& own_name_of) {
    // A report that was cut short is no valid XML, and is read as far as it goes.
    pugi::xml_document document;
    document.load_buffer(xml.data(), xml.size());
    const pugi::xml_node root = document.child("valgrindoutput");
    MemcheckReport report{.is_complete =
                              contains(xml, "<state>FINISHED</state>") && contains(xml, "</valgrindoutput>")};
    for (const pugi::xml_node& error : root.children("error")) {
        const std::string kind = error.child_value("kind");
        if (kind.empty() || !error.child("stack")) continue;
        Finding finding = place_of(error.child("stack"), own_name_of);
        finding.message = words_for(kind, !finding.file.empty());
        if (const UserMessage more = circumstance_of(error, own_name_of); !more.empty())
            finding.message = tr("{1}; {2}", finding.message, more);
        if (!contains(report.findings, finding)) report.findings.push_back(std::move(finding));
    }
    return report;
}

}  // namespace judge::checks
