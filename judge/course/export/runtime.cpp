#include "judge/course/export/runtime.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>

#include <algorithm>
#include <cstring>

#include "judge/common/base/bundled.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::exporting {
namespace {

constexpr const char* own_path = "/proc/self/exe";

struct Library {
    std::string path;
    bool is_loader = false;
    /// Where it is in memory, and which parts of its file are there.
    std::uintptr_t address = 0;
    std::vector<ElfW(Phdr)> segments;
};

std::vector<Library> loaded_libraries() {
    std::vector<Library> libraries;
    dl_iterate_phdr(
        [](dl_phdr_info* loaded, std::size_t, void* into) {
            static_cast<std::vector<Library>*>(into)->push_back(
                {loaded->dlpi_name,
                 loaded->dlpi_addr == getauxval(AT_BASE),
                 loaded->dlpi_addr,
                 {loaded->dlpi_phdr, loaded->dlpi_phdr + loaded->dlpi_phnum}});
            return 0;
        },
        &libraries);
    libraries.at(0).path = own_path;
    std::erase_if(libraries, [](const Library& library) {
        return !library.path.starts_with('/') || contains(library.path, "/gconv/");
    });
    return libraries;
}

/// Without the symbols and debugging information, which follow all that is loaded.
std::string stripped(const Library& program) {
    Bytes end;
    for (const auto& segment : program.segments)
        end = std::max(end, Bytes{segment.p_offset + segment.p_filesz});
    std::string bytes = os::open(program.path, O_RDONLY).read_at({}, end);
    ElfW(Ehdr) header{};
    std::memcpy(&header, bytes.data(), sizeof header);
    header.e_shoff = header.e_shnum = header.e_shstrndx = 0;
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

/// libarchive brings libxml2, which brings 30 MB of ICU's tables that the judge never reads. The loader wants
/// the library, so its one symbol is zeroed, which ICU takes for having no tables.
std::string without_tables(const Library& icu) {
    std::string bytes = os::open(icu.path, O_RDONLY).read();
    const std::string name = os::name_of(icu.path);
    const void* tables = dlsym(RTLD_DEFAULT, ("icudt" + name.substr(name.rfind('.') + 1) + "_dat").c_str());
    const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(tables) - icu.address;
    Dl_info info{};
    void* entry = nullptr;
    if (tables == nullptr || dladdr1(tables, &info, &entry, RTLD_DL_SYMENT) == 0 || entry == nullptr)
        return bytes;
    for (const auto& segment : icu.segments) {
        const std::uintptr_t end = segment.p_vaddr + segment.p_filesz;
        if (segment.p_type != PT_LOAD || start < segment.p_vaddr || start >= end) continue;
        const std::size_t size = static_cast<const ElfW(Sym)*>(entry)->st_size;
        // Some builds state no size. The tables then run to the segment's end.
        std::fill_n(&bytes.at(segment.p_offset + start - segment.p_vaddr), size > 0 ? size : end - start,
                    '\0');
    }
    return bytes;
}

/// libc loads these when it first meets CP949, UTF-16 or Windows-1252, and they have to be its own.
void add_converters(Bundle& bundle, const std::string& libc) {
    const std::string folder = os::parent_of(os::real_path(libc)) + "/gconv/";
    std::string modules = "alias CP949// UHC//\n";
    for (const std::string name : {"UHC", "CP1252", "UTF-16"}) {
        bundle.add_host_file("runtime/lib/" + name + ".so", folder + name + ".so");
        for (const std::string& set : name == "UTF-16" ? Strings{"UTF-16LE", "UTF-16BE"} : Strings{name}) {
            modules += "module " + set + "// INTERNAL " + name + " 1\nmodule INTERNAL " + set + "// " + name +
                       " 1\n";
        }
    }
    bundle.add_host_file("runtime/lib/libKSC.so", folder + "libKSC.so");
    bundle.add_text("runtime/lib/gconv-modules", modules);
}

}  // namespace

void add_runtime(Bundle& bundle) {
    bundle.add_text("runtime/judge", std::string(bundled_text("course/export/scripts/judge.sh")), true);
    for (const Library& library : loaded_libraries()) {
        const std::string name = os::name_of(library.path);
        if (library.path == own_path) {
            bundle.add_text("runtime/lib/judge", stripped(library));
        } else if (name.starts_with("libicudata.")) {
            bundle.add_text("runtime/lib/" + name, without_tables(library));
        } else {
            bundle.add_host_file("runtime/lib/" + (library.is_loader ? "loader" : name), library.path,
                                 library.is_loader);
        }
        if (name.starts_with("libc.so")) add_converters(bundle, library.path);
    }
}

}  // namespace judge::exporting
