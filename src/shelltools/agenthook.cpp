// cere-hook SOCKET PROVIDER PID EVENT: what an agent in a linked terminal runs at each event.
//
// It prints a decision only when the user has given one. Whatever else happens, it prints nothing and exits
// with 0, which leaves the question to the agent's own prompt.

#include "shelltools/unixsocket.h"

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>

#include <poll.h>

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using cere::Descriptor;

constexpr size_t inputLimit = size_t{1024} * 1024;
constexpr auto reportLimit = 1s;
/// Codex shows no prompt while its hook runs, so this bounds the wait on a broker that has stalled.
constexpr std::chrono::seconds codexLimit = 35s;
constexpr std::chrono::seconds claudeLimit = 1h;

/// Empty if it is over the limit. It is read to its end all the same, so that the agent's write succeeds.
std::string readInput() {
    std::string input;
    std::array<char, 65'536> buffer{};
    for (ssize_t count = 0; (count = ::read(STDIN_FILENO, buffer.data(), buffer.size())) > 0;) {
        if (input.size() <= inputLimit)
            input.append(buffer.data(), static_cast<size_t>(count));
    }
    return input.size() <= inputLimit ? input : std::string{};
}

std::string jsonString(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string json = "\"";
    for (const char each : text) {
        const auto byte = static_cast<unsigned char>(each);
        if (byte < ' ')
            json += {'\\', 'u', '0', '0', digits[byte / 16], digits[byte % 16]};
        else if (each == '"' || each == '\\')
            json += {'\\', each};
        else
            json += each;
    }
    return json + '"';
}

std::string variable(const char* name) {
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): there is one thread.
    return jsonString(value == nullptr ? "" : value);
}

bool isReady(const Descriptor& socket, short event, Clock::time_point deadline) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    pollfd watched{.fd = socket.get(), .events = event, .revents = 0};
    return left > 0 && ::poll(&watched, 1, static_cast<int>(left)) > 0;
}

/// The reply's line, or nothing.
std::string call(const Descriptor& socket, const std::string& method, const std::string& params,
                 std::chrono::seconds limit) {
    const auto deadline = Clock::now() + limit;
    const auto request = R"({"id":1,"method":")" + method + R"(","params":)" + params + "}\n";
    for (std::string_view rest = request; !rest.empty();) {
        const auto sent = isReady(socket, POLLOUT, deadline)
                              ? ::send(socket.get(), rest.data(), rest.size(), MSG_NOSIGNAL)
                              : -1;
        if (sent <= 0)
            return {};
        rest.remove_prefix(static_cast<size_t>(sent));
    }
    std::string reply;
    std::array<char, 1024> buffer{};
    while (!reply.ends_with('\n')) {
        const auto count =
            isReady(socket, POLLIN, deadline) ? ::read(socket.get(), buffer.data(), buffer.size()) : -1;
        if (count <= 0)
            return {};
        reply.append(buffer.data(), static_cast<size_t>(count));
    }
    return reply;
}

/// Text inside a reply has its quotes escaped, so no error message can pass for a result.
bool gives(const std::string& reply, const std::string& result) {
    return reply.contains(R"("result":)" + result);
}

void decide(const char* decision) {
    std::printf(R"({"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":%s}})", decision);
}

} // namespace

int main(int argc, char** argv) {
    const std::span words{argv, static_cast<size_t>(argc)};
    if (words.size() != 5)
        return 0;
    const auto input = readInput();
    const auto socket = cere::unixsocket::make();
    if (!cere::unixsocket::connect(socket, words[1]) || !cere::unixsocket::isSameUser(socket))
        return 0;

    const std::string_view provider = words[2];
    const auto origin = R"({"provider":)" + jsonString(provider) + R"(,"pid":)" +
                        std::to_string(std::strtol(words[3], nullptr, 10)) + R"(,"tmux":)" +
                        variable("TMUX") + R"(,"pane":)" + variable("TMUX_PANE") + '}';
    const auto report = R"({"origin":)" + origin + R"(,"event":)" + jsonString(words[4]) + R"(,"input":)" +
                        jsonString(input) + '}';
    if (!gives(call(socket, "terminal.report", report, reportLimit), R"({"asks":true})"))
        return 0;
    const auto verdict =
        call(socket, "terminal.verdict", origin, provider == "codex" ? codexLimit : claudeLimit);
    if (gives(verdict, R"({"decision":"allowed"})"))
        decide(R"({"behavior":"allow"})");
    else if (gives(verdict, R"({"decision":"denied"})"))
        decide(R"({"behavior":"deny","message":"The user denied this."})");
    return 0;
}
