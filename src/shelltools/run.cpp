// cere-run COMMAND...: runs a command, passes its standard error on, and reports the last five lines of it.

#include "shelltools/delivery.h"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <sstream>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

namespace cere::shelltools {
namespace {

using namespace std::chrono_literals;

class LastLines {
public:
    void read(std::string_view bytes) {
        for (const char byte : bytes) {
            if (byte == '\n')
                endLine();
            else if (byte != '\r' && m_returned)
                m_line = byte; // A progress bar draws over itself.
            else if (byte != '\r' && m_line.size() <= textLimit)
                m_line += byte;
            m_returned = byte == '\r';
        }
    }

    std::vector<std::string> take() {
        endLine();
        return std::move(m_lines);
    }

private:
    void endLine() {
        if (!m_line.empty())
            m_lines.push_back(clipped(std::exchange(m_line, {})));
        if (m_lines.size() > 5)
            m_lines.erase(m_lines.begin());
    }

    std::vector<std::string> m_lines;
    std::string m_line;
    bool m_returned = false;
};

/// Copies one piece to standard error. Gives its size, or 0 once either side has closed.
ssize_t tee(const Descriptor& pipe, LastLines& lines) {
    static std::array<char, 65536> buffer;
    const auto size = ::read(pipe.get(), buffer.data(), buffer.size());
    if (size <= 0)
        return 0;
    lines.read({buffer.data(), static_cast<std::size_t>(size)});
    for (ssize_t done = 0; done < size;) {
        pollfd terminal{.fd = STDERR_FILENO, .events = POLLOUT};
        const auto written = ::write(STDERR_FILENO, &buffer[done], size - done);
        if (written >= 0)
            done += written;
        else if (errno != EAGAIN || ::poll(&terminal, 1, -1) < 0)
            return 0;
    }
    return size;
}

/// Gives the child's wait status.
int attend(pid_t child, Descriptor& pipe, const sigset_t& handled, LastLines& lines) {
    const Descriptor signals{::signalfd(-1, &handled, SFD_CLOEXEC)};
    int status = 0;
    while (::waitpid(child, &status, WNOHANG) == 0) {
        std::array<pollfd, 2> awaited{
            {{.fd = pipe.get(), .events = POLLIN}, {.fd = signals.get(), .events = POLLIN}}};
        ::poll(awaited.data(), awaited.size(), -1);
        if (awaited[0].revents != 0 && tee(pipe, lines) == 0)
            pipe = Descriptor{};
        signalfd_siginfo signal{};
        // What the terminal sends has reached the child already.
        if (awaited[1].revents != 0 && ::read(signals.get(), &signal, sizeof signal) > 0 &&
            signal.ssi_code <= SI_USER && signal.ssi_signo != SIGPIPE)
            ::kill(child, static_cast<int>(signal.ssi_signo));
    }
    return status;
}

/// What the command left running may write on, and must neither hold up the prompt nor lose its reader.
void drain(const Descriptor& pipe, LastLines& lines) {
    int left = 0;
    ::ioctl(pipe.get(), FIONREAD, &left);
    for (ssize_t size = 1; left > 0 && size > 0; left -= static_cast<int>(size))
        size = tee(pipe, lines);
    pollfd writers{.fd = pipe.get()};
    if (!pipe || ::poll(&writers, 1, 0) > 0 || ::fork() != 0)
        return;
    ::close(STDIN_FILENO);
    ::close(STDOUT_FILENO);
    while (tee(pipe, lines) > 0) {
    }
    ::_exit(0);
}

void report(const std::string& shell, char** command, int status, std::vector<std::string> output) {
    std::error_code error;
    Event event{.cwd = std::filesystem::current_path(error)};
    Delivery delivery;
    if (!(std::istringstream{shell} >> event.session >> event.seq >> event.pid)) {
        // No hook will report the command, so this does.
        event.pid = ::getppid();
        event.session = "run-" + std::to_string(event.pid);
        event.seq = std::chrono::steady_clock::now().time_since_epoch() / 1ms;
        auto finished = event;
        finished.status = status;
        for (char** word = command; *word != nullptr; ++word)
            finished.command += (word == command ? "" : " ") +
                                (std::strchr(*word, ' ') ? "'" + std::string{*word} + "'" : *word);
        finished.command = clipped(finished.command);
        delivery.add(finished);
    }
    event.output = std::move(output);
    if (!event.output.empty())
        delivery.add(event);
    delivery.finish(200ms);
}

void dieOf(int signal) {
    const rlimit noCore{};
    ::setrlimit(RLIMIT_CORE, &noCore);
    std::signal(signal, SIG_DFL);
    sigset_t only;
    ::sigemptyset(&only);
    ::sigaddset(&only, signal);
    ::sigprocmask(SIG_UNBLOCK, &only, nullptr);
    std::raise(signal);
}

int run(char** command) {
    const char* given = std::getenv("CERE_SHELL");
    const std::string shell = given == nullptr ? "" : given;
    ::unsetenv("CERE_SHELL");

    sigset_t handled;
    sigset_t usual;
    ::sigemptyset(&handled);
    for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGPIPE})
        ::sigaddset(&handled, signal);
    ::sigprocmask(SIG_BLOCK, &handled, &usual);
    std::signal(SIGCHLD, SIG_DFL);

    std::array<int, 2> ends{};
    const pid_t child = ::pipe2(ends.data(), O_CLOEXEC) == 0 ? ::fork() : -1;
    if (child < 0) {
        std::perror("cere-run");
        return 125;
    }
    if (child == 0) {
        ::sigprocmask(SIG_SETMASK, &usual, nullptr);
        ::dup2(ends[1], STDERR_FILENO);
        ::execvp(command[0], command);
        const int cause = errno;
        // NOLINTNEXTLINE(modernize-use-std-print): libstdc++ 12 has no <print>.
        std::fprintf(stderr, "cere-run: %s: %s\n", command[0], std::strerror(cause));
        ::_exit(cause == ENOENT ? 127 : 126);
    }
    ::close(ends[1]);
    Descriptor pipe{ends[0]};
    LastLines lines;
    const int ending = attend(child, pipe, handled, lines);
    drain(pipe, lines);
    const int status = WIFSIGNALED(ending) ? 128 + WTERMSIG(ending) : WEXITSTATUS(ending);
    report(shell, command, status, lines.take());
    if (WIFSIGNALED(ending))
        dieOf(WTERMSIG(ending));
    return status;
}

} // namespace
} // namespace cere::shelltools

int main(int argc, char** argv) {
    const std::string_view first = argc > 1 ? argv[1] : "";
    const int start = first == "--" ? 2 : 1;
    if (argc > start && first != "--help")
        return cere::shelltools::run(argv + start);
    std::fputs("Usage: cere-run COMMAND [ARGUMENT...]\n\n"
               "Runs a command, and gives Cere the last five lines of its standard error.\n",
               first == "--help" ? stdout : stderr);
    return first == "--help" ? 0 : 2;
}
