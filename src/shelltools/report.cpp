// cere-report SHELL_PID: starts the relay between one shell and the broker, and prints its process id.
//
// The shell writes to /proc/RELAY/fd/0, a pipe that the relay always drains. A record is fields that each end
// in NUL and start with a letter: "sSESSION SEQ [STATUS]", "dFOLDER", then perhaps "cCOMMAND" or "hHISTORY
// LINE", and "e". A record that was cut short is replaced by the next.

#include "shelltools/delivery.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include <fcntl.h>
#include <sched.h>
#include <sys/syscall.h>

namespace cere::shelltools {
namespace {

/// The next prompt starts another. This ends the relay of a shell that `exec` has replaced.
constexpr int idleMilliseconds = 30 * 60 * 1000;
constexpr std::size_t fieldLimit = 4200;

/// Bash prints padding, the number, and two more characters before the command.
std::string withoutHistoryNumber(std::string line) {
    return line.erase(0, line.find_first_not_of("0123456789", line.find_first_not_of(' '))).erase(0, 2);
}

class Records {
public:
    Records(pid_t shell, Delivery& delivery) : m_shell(shell), m_delivery(delivery) {}

    void read(std::string_view bytes) {
        for (const char byte : bytes) {
            if (byte == '\0')
                take(std::exchange(m_field, {}));
            else if (m_field.size() < fieldLimit)
                m_field += byte;
        }
    }

private:
    void begin(const std::string& header) {
        long long status = -1;
        m_event = {.pid = m_shell};
        std::istringstream{header} >> m_event.session >> m_event.seq >> status;
        if (status >= 0)
            m_event.status = status % 256;
    }

    void take(const std::string& field) {
        const auto value = field.substr(field.empty() ? 0 : 1);
        if (field.starts_with('s')) {
            begin(value);
        } else if (field.starts_with('d')) {
            m_event.cwd = value;
        } else if (field.starts_with('c')) {
            m_event.command = clipped(value);
        } else if (field.starts_with('h')) {
            m_event.command = clipped(withoutHistoryNumber(value));
        } else if (field == "e" && !m_event.session.empty()) {
            // A leading space is how people keep a command to themselves.
            if (m_event.command.starts_with(' '))
                m_event.command.clear();
            m_delivery.add(std::exchange(m_event, {}));
        }
    }

    pid_t m_shell;
    Delivery& m_delivery;
    std::string m_field;
    Event m_event;
};

void relay(pid_t shell) {
    const Descriptor shellEnded{static_cast<int>(::syscall(SYS_pidfd_open, shell, 0))};
    Delivery delivery;
    Records records{shell, delivery};
    for (bool running = bool{shellEnded}; running;) {
        std::array<pollfd, 3> awaited{{{.fd = STDIN_FILENO, .events = POLLIN},
                                       {.fd = shellEnded.get(), .events = POLLIN},
                                       delivery.awaited()}};
        const int ready = ::poll(awaited.data(), awaited.size(),
                                 delivery.isBusy() ? delivery.timeLeft() : idleMilliseconds);
        running = awaited[1].revents == 0 && (ready != 0 || delivery.isBusy());
        delivery.advance();
        std::array<char, 4096> buffer{};
        if (const auto size = ::read(STDIN_FILENO, buffer.data(), buffer.size()); size > 0)
            records.read({buffer.data(), static_cast<std::size_t>(size)});
    }
}

/// Keeps none of the shell's files, terminal or folder. Standard output is the pipe's other end, which keeps
/// it open.
bool detach(const std::array<int, 2>& pipe) {
    ::setsid();
    const sched_param priority{};
    ::sched_setscheduler(0, SCHED_BATCH, &priority); // Waking up must not take the processor from the shell.
    ::dup2(pipe[1], STDOUT_FILENO);
    ::closefrom(STDERR_FILENO);
    return ::chdir("/") == 0;
}

} // namespace
} // namespace cere::shelltools

int main(int argc, char** argv) {
    pid_t shell = 0;
    std::istringstream{argc == 2 ? argv[1] : ""} >> shell;
    if (shell <= 0) {
        std::fputs(
            "Cere's shell hooks start this program. `cere-telemetry-hooks install SHELL` installs them.\n",
            stderr);
        return 2;
    }
    std::array<int, 2> pipe{};
    if (::pipe2(pipe.data(), O_NONBLOCK) != 0)
        return 1;
    // Set before the fork, so that the shell can write as soon as it has the id.
    ::dup2(pipe[0], STDIN_FILENO);
    const pid_t relay = ::fork();
    if (relay > 0)
        // NOLINTNEXTLINE(modernize-use-std-print): libstdc++ 12 has no <print>.
        std::printf("%d\n", relay);
    else if (relay == 0 && cere::shelltools::detach(pipe))
        cere::shelltools::relay(shell);
    return relay < 0 ? 1 : 0;
}
