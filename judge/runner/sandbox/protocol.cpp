#include "judge/runner/sandbox/protocol.hpp"

#include <array>

#include "judge/common/base/packing.hpp"

namespace judge::sandbox {
namespace {

constexpr std::array descriptors_of_a_command{&Command::input, &Command::output, &Command::keep};

}  // namespace

bool send_commands(const Channel& channel, const std::vector<Command>& commands) {
    Packer packer;
    packer.put(commands);
    std::vector<int> descriptors;
    for (const Command& command : commands) {
        for (const auto member : descriptors_of_a_command) {
            const os::Fd& descriptor = command.*member;
            packer.put(static_cast<bool>(descriptor));
            if (descriptor) descriptors.push_back(descriptor.get());
        }
    }
    return channel.send(packer.bytes, descriptors);
}

std::vector<Command> unpack_commands(Message message) {
    Unpacker unpacker(message.bytes);
    auto commands = unpacker.next<std::vector<Command>>();
    std::size_t taken = 0;
    for (Command& command : commands) {
        for (const auto member : descriptors_of_a_command) {
            if (!unpacker.next<bool>()) continue;
            if (taken == message.descriptors.size())
                throw HostError("a command came without its descriptors");
            command.*member = std::move(message.descriptors[taken++]);
        }
    }
    return commands;
}

}  // namespace judge::sandbox
