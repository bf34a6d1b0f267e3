#include "judge/engine/doctor/probe.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/file.h>
#include <sys/ipc.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <map>

#include "judge/common/base/units.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::doctor {
namespace {

using Target = const std::string&;

bool connect_to_loopback(Target port) {
    const auto number = static_cast<std::uint16_t>(std::stoi(port));
    sockaddr_in address{AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}};
    const int client = socket(AF_INET, SOCK_STREAM, 0);
    return connect(client, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
}

bool share_with_others(Target) {
    const int segment = shmget(IPC_PRIVATE, 4096, 0600);
    if (segment >= 0) shmctl(segment, IPC_RMID, nullptr);
    return segment >= 0 || flock(0, LOCK_SH | LOCK_NB) == 0;
}

bool start_children(int count, unsigned seconds) {
    for (int i = 0; i < count; ++i) {
        const pid_t child = fork();
        if (child < 0) return false;
        if (child == 0) _exit(static_cast<int>(sleep(seconds)));
    }
    return true;
}

bool spin(Target) {
    const auto end = std::chrono::steady_clock::now() + 3s;
    while (std::chrono::steady_clock::now() < end) {
    }
    return true;
}

bool touch_memory(Target) {
    return mmap(nullptr, (128_MiB).count, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE,
                -1, 0) != nullptr;
}

/// Writes 8 MiB.
bool flood(int descriptor) {
    const std::string block(65536, 'x');
    for (int i = 0; i < 128; ++i) {
        if (write(descriptor, block.data(), block.size()) < 0) return false;
    }
    return true;
}

}  // namespace

int probe_main(const Strings& arguments) {
    const std::map<std::string_view, bool (*)(Target)> actions{
        {"nothing", [](Target) { return false; }},
        {"read", [](Target path) { return open(path.c_str(), O_RDONLY) >= 0; }},
        {"find", [](Target path) { return os::exists(path); }},
        {"write", [](Target path) { return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0600) >= 0; }},
        {"alter-input", [](Target) { return fchmod(0, 0644) == 0 || open("/dev/stdin", O_WRONLY) >= 0; }},
        {"environment", [](Target value) { return os::environment_value("HOME") == value; }},
        {"root", [](Target) { return geteuid() == 0; }},
        {"connect", connect_to_loopback},
        {"signal", [](Target pid) { return kill(std::stoi(pid), 0) == 0; }},
        {"share", share_with_others},
        {"fork", [](Target) { return start_children(1, 0); }},
        {"crowd", [](Target) { return start_children(12, 3) && sleep(3) == 0; }},
        {"linger", [](Target) { return start_children(1, 3); }},
        {"spin", spin},
        {"sleep", [](Target) { return sleep(3) == 0; }},
        {"memory", touch_memory},
        {"print", [](Target) { return flood(1); }},
        {"fill", [](Target) { return flood(open("file", O_WRONLY | O_CREAT, 0600)); }},
    };
    if (arguments.size() != 2 || !actions.contains(arguments[0])) return 2;
    const std::string answer(actions.at(arguments[0])(arguments[1]) ? "done" : probe_refused);
    _exit(write(1, answer.data(), answer.size()) < 0 ? 1 : 0);
}

}  // namespace judge::doctor
