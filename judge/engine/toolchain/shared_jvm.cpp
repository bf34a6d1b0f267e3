#include "judge/engine/toolchain/shared_jvm.hpp"

#include <algorithm>
#include <map>

#include "judge/common/base/regex.hpp"

namespace judge::toolchain {
namespace {

/// Patterns for `owner.name` and the descriptor. A nested class goes with its outer one.
bool is_stateless(const std::string& member) {
    static const Regex of_classes(R"((?x)\A(?:\[.*|java/(?:
        lang/(?:Object|String|StringBuilder|StringBuffer|CharSequence|Character|Boolean|Byte|Short|Integer|Long
            |Float|Double|Number|Math|StrictMath|Comparable|Iterable|Appendable|AutoCloseable|Runnable|Enum|Record
            |Throwable|invoke/LambdaMetafactory|invoke/StringConcatFactory|runtime/ObjectMethods
            |runtime/SwitchBootstraps)
        |io/(?:(?:Buffered|String)?(?:Reader|Writer)|(?:Buffered|Data|ByteArray)?(?:In|Out)putStream|Closeable
            |InputStreamReader|OutputStreamWriter|PrintStream|PrintWriter|StreamTokenizer)
        |util/(?:(?:Abstract|Sorted|Navigable|Sequenced|Tree|Hash|LinkedHash)?(?:Set|Map)|(?:Abstract|Array|Linked)?List
            |(?:Abstract|Priority)?Queue|(?:Array)?Deque|Collections?|Arrays|Objects|Stack|Vector|Hashtable|BitSet
            |(?:List|Primitive)?Iterator|Enumeration|Comparator|Optional\w*|\w+SummaryStatistics|Random|Scanner
            |StringTokenizer|StringJoiner|function/\w+|regex/\w+|stream/(?:Int|Long|Double)?Stream|stream/Collectors
            |concurrent/atomic/Atomic(?:Integer|Long|Boolean))
        |(?:lang|io|util)/\w*(?:Exception|Error)|math/\w+|text/(?:Decimal|Number)Format
        |nio/charset/StandardCharsets))(?:\$\w+)?\.)");
    static const Regex single(R"((?x)\Ajava/(?:
        lang/System\.(?:in|out|err|arraycopy|lineSeparator|nanoTime|currentTimeMillis|getProperty|exit)
        |lang/Class\.(?:desiredAssertionStatus|getName|getSimpleName)|util/Locale\.[A-Z_]+):)");
    return of_classes.find(member) || single.find(member);
}

/// Members of those classes that do reach shared state, threads or files. The owner may be a subclass.
bool is_exception_to_that(const std::string& member) {
    static const Regex members(
        R"((?x)\.(?:intern|parallel\w*|wait|getStackTrace|setStackTrace|initCause|getSuppressed):
        |\Ajava/io/Print\w+\.<init>:\(Ljava/lang/String;)");
    return members.find(member).has_value();
}

/// Chance that a JVM draws once would hold for all its tests. Other chance would get a second try, in the
/// fresh run that settles a failure.
bool depends_on_chance(const std::string& member) {
    static const Regex members(
        R"((?x)\Ajava/util/(?:Set|Map)\.(?:of|ofEntries|copyOf):|\.toUnmodifiable(?:Set|Map):
        |Math\.random:|/Random\.<init>:\(\)|\.shuffle:\(Ljava/util/List;\))");
    return members.find(member).has_value();
}

using ClassesByName = std::map<std::string, const ClassFile*>;

bool hashes_by_value(const ClassFile& file, const ClassesByName& own) {
    const ClassFile* ancestor = &file;
    for (std::size_t depth = 0; depth < own.size(); ++depth) {
        if (ancestor->is_interface) return false;
        if (contains(ancestor->methods, "hashCode")) return true;
        const auto parent = own.find(ancestor->superclass);
        if (parent == own.end()) return false;
        ancestor = parent->second;
    }
    return false;
}

/// Identity hash codes come from a sequence that goes on from test to test. They show in the order of a hash
/// table, if an object that has no other hash code can come out of one: by a cast, or as text. As a
/// map's key it also orders the values.
std::string type_in_changing_order(const ClassesByName& own) {
    static const Regex hashing(R"(\Ajava/util/Hash|\.(?:hash|hashCode|toSet|toMap|groupingBy)\z)");
    static const Regex of_values(
        R"(\Ajava/util/\w*(?:Map|Hashtable)\.(?:values|entrySet|forEach|elements)\z)");
    bool hashes = false;
    bool walks_a_map = false;
    Strings made;
    Strings exposed;
    for (const auto& [name, file] : own) {
        for (const ClassFile::Member& member : file->references) {
            hashes = hashes || hashing.find(member.owner + "." + member.name);
            walks_a_map = walks_a_map || of_values.find(member.owner + "." + member.name);
            if (member.name == "<init>" && own.contains(member.owner))
                made.push_back("L" + member.owner + ";");
        }
        exposed.insert(exposed.end(), file->cast_types.begin(), file->cast_types.end());
        if (contains(file->methods, "toString")) exposed.push_back("L" + name + ";");
    }
    if (walks_a_map) exposed.insert(exposed.end(), made.begin(), made.end());
    for (const std::string& type : hashes ? exposed : Strings()) {
        const auto file = own.find(type.substr(1, type.size() - 2));
        if (type.starts_with('[') || type.starts_with("Ljava/lang/StringBu") ||
            (file != own.end() && !hashes_by_value(*file->second, own)))
            return type;
    }
    return "";
}

}  // namespace

std::string obstacle_to_shared_jvm(const std::vector<ClassFile>& classes, const Strings& drivers) {
    static const Regex of_library(R"(\A(?:javax?|jdk|sun|com/sun)/)");
    ClassesByName own;
    for (const ClassFile& file : classes) {
        if (of_library.find(file.name)) return "it defines " + file.name;
        if (contains(file.methods, "finalize")) return "it has a finalizer";
        if (!contains(drivers, file.name)) own[file.name] = &file;
    }
    for (const auto& [name, file] : own) {
        for (const ClassFile::Member& member : file->references) {
            const std::string text = member.owner + "." + member.name + ":" + member.descriptor;
            // The other drivers call whatever they are told to, by reflection.
            const bool is_own = own.contains(member.owner) ||
                                (contains(drivers, member.owner) && member.owner.ends_with("/JudgeRecords"));
            if (!(is_own || is_stateless(text)) || is_exception_to_that(text) || depends_on_chance(text))
                return "it uses " + member.owner + "." + member.name;
        }
    }
    const std::string type = type_in_changing_order(own);
    return type.empty() ? "" : "a hash table may hold " + type;
}

}  // namespace judge::toolchain
