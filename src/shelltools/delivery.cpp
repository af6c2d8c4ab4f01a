#include "shelltools/delivery.h"

#include "shelltools/unixsocket.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

namespace cere::shelltools {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

/// The same choice as `paths::runtimeDirectory()`.
std::string socketPath() {
    auto folder = variable("CERE_RUNTIME_DIR");
    if (folder.starts_with("~/"))
        folder.replace(0, 1, variable("HOME"));
    if (const auto base = variable("XDG_RUNTIME_DIR"); folder.empty())
        folder = base.starts_with('/') ? base + "/cere" : "/tmp/cere-" + std::to_string(::getuid());
    return folder + unixsocket::telemetryName;
}

std::string jsonString(std::string_view text) {
    std::string json = "\"";
    for (const unsigned char byte : text) {
        std::array<char, 8> escape{static_cast<char>(byte)};
        if (byte < ' ' || byte == '"' || byte == '\\')
            std::snprintf(escape.data(), escape.size(), "\\u%04x", byte);
        json += escape.data();
    }
    return json + '"';
}

std::string lineOf(const Event& event, const std::string& policy, long long& lost) {
    if (!event.output.empty() && !policy.contains(R"("output":true)"))
        return {};
    auto line = R"({"session":)" + jsonString(event.session) + R"(,"seq":)" + std::to_string(event.seq) +
                R"(,"pid":)" + std::to_string(event.pid) + R"(,"cwd":)" + jsonString(event.cwd);
    if (lost > 0)
        line += R"(,"lost":)" + std::to_string(std::exchange(lost, 0));
    if (event.status)
        line += R"(,"status":)" + std::to_string(*event.status);
    if (!event.command.empty() && policy.contains(R"("commands":true)"))
        line += R"(,"command":)" + jsonString(event.command);
    const char* opening = R"(,"output":[)";
    for (const auto& text : event.output)
        line += std::exchange(opening, ",") + jsonString(text);
    return line + (event.output.empty() ? "}\n" : "]}\n");
}

} // namespace

std::string clipped(std::string_view text) {
    if (text.size() <= textLimit)
        return std::string{text};
    return std::string{text.substr(0, text.find_last_of(" \t\n", textLimit) + 1)} + "…";
}

void Delivery::add(Event event) {
    if (!m_socket) {
        m_socket = unixsocket::make();
        m_deadline = std::chrono::steady_clock::now() + patience;
        if (!unixsocket::connect(m_socket, socketPath()) || !unixsocket::isSameUser(m_socket)) {
            reset();
            return;
        }
    }
    if (m_waiting.size() >= queueLimit) {
        m_waiting.erase(m_waiting.begin());
        ++m_lost;
    }
    m_waiting.push_back(std::move(event));
}

pollfd Delivery::awaited() const {
    return {.fd = m_socket.get(), .events = m_policy.ends_with('\n') ? short{POLLOUT} : short{POLLIN}};
}

int Delivery::timeLeft() const {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(m_deadline - std::chrono::steady_clock::now());
    return std::max(0, static_cast<int>(left.count()));
}

void Delivery::advance() {
    if (!m_socket)
        return;
    ssize_t moved = 0;
    if (m_policy.ends_with('\n')) {
        if (m_unsent.empty()) {
            for (const auto& event : std::exchange(m_waiting, {}))
                m_unsent += lineOf(event, m_policy, m_lost);
        }
        moved = ::send(m_socket.get(), m_unsent.data(), m_unsent.size(), MSG_NOSIGNAL);
        m_unsent.erase(0, std::max<ssize_t>(moved, 0));
    } else {
        std::array<char, 256> buffer{};
        moved = ::read(m_socket.get(), buffer.data(), buffer.size());
        m_policy.append(buffer.data(), std::max<ssize_t>(moved, 0));
    }
    const bool broken = moved == 0 || (moved < 0 && errno != EAGAIN) || m_policy.size() > textLimit;
    if (broken || timeLeft() == 0 || (m_unsent.empty() && m_waiting.empty()))
        reset();
}

void Delivery::finish(std::chrono::milliseconds limit) {
    m_deadline = std::min(m_deadline, std::chrono::steady_clock::now() + limit);
    while (isBusy()) {
        auto socket = awaited();
        ::poll(&socket, 1, timeLeft());
        advance();
    }
}

void Delivery::reset() {
    const auto lost = m_lost + std::ssize(m_waiting) + std::ranges::count(m_unsent, '\n');
    *this = Delivery{};
    m_lost = lost;
}

} // namespace cere::shelltools
