#pragma once

#include "base/descriptor.h"

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include <poll.h>

namespace cere::shelltools {

/// No command or line of output is sent with more bytes than this.
inline constexpr std::size_t textLimit = 2000;

struct Event {
    std::string session;
    long long seq = 0;
    long long pid = 0;
    std::string cwd;
    std::optional<long long> status;
    std::string command;
    std::vector<std::string> output;
};

/// Cuts long text between words, so that no secret is left as a piece that redaction would not know.
std::string clipped(std::string_view text);

/// Takes events to the broker, never waiting for it, and gives them up if it does not answer.
class Delivery {
public:
    static constexpr std::size_t queueLimit = 256;
    static constexpr std::chrono::milliseconds patience{1000};

    void add(Event event);
    bool isBusy() const { return bool{m_socket}; }
    /// What to wait for before `advance()`, and for how many milliseconds at most.
    pollfd awaited() const;
    int timeLeft() const;
    void advance();
    /// Waits until everything is sent or given up, or `limit` has passed.
    void finish(std::chrono::milliseconds limit);

private:
    void reset();

    Descriptor m_socket;
    std::chrono::steady_clock::time_point m_deadline;
    std::vector<Event> m_waiting;
    std::string m_policy; ///< The broker's first line, which says what text it takes.
    std::string m_unsent;
    long long m_lost = 0; ///< Events given up, which the next one that gets through reports.
};

} // namespace cere::shelltools
