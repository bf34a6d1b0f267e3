#include "judge/export/runtime.hpp"

#include <link.h>
#include <sys/auxv.h>

#include "judge/base/bundled.hpp"
#include "judge/os/paths.hpp"

namespace judge::exporting {
namespace {

struct Library {
    std::string path;
    bool is_loader = false;
};

std::vector<Library> loaded_libraries() {
    std::vector<Library> libraries;
    dl_iterate_phdr(
        [](dl_phdr_info* loaded, std::size_t, void* into) {
            static_cast<std::vector<Library>*>(into)->push_back(
                {loaded->dlpi_name, loaded->dlpi_addr == getauxval(AT_BASE)});
            return 0;
        },
        &libraries);
    std::erase_if(libraries, [](const Library& library) {
        return !library.path.starts_with('/') || contains(library.path, "/gconv/");
    });
    return libraries;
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
    bundle.add_text("runtime/judge", std::string(bundled_text("export/scripts/judge.sh")), true);
    bundle.add_host_file("runtime/lib/judge", "/proc/self/exe");
    for (const Library& library : loaded_libraries()) {
        bundle.add_host_file("runtime/lib/" + (library.is_loader ? "loader" : os::name_of(library.path)),
                             library.path, library.is_loader);
        if (os::name_of(library.path).starts_with("libc.so")) add_converters(bundle, library.path);
    }
}

}  // namespace judge::exporting
