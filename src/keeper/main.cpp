// cere-keeper PROGRAM [ARGUMENT...]
//
// Runs a program and answers for everything that it starts. The keeper is a subreaper, so no descendant
// escapes by setsid or a double fork. When the program ends, the keeper is told to stop or its parent dies,
// it ends them all. It exits only when none is left, which makes its exit the proof of a stop.

#include "base/procfs.h"

#include <chrono>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <set>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

using namespace std::chrono_literals;

constexpr auto gracePeriod = 2s;
constexpr int cannotRun = 127;
constexpr int signalBase = 128;

class Keeper {
public:
    explicit Keeper(pid_t program) : m_program(program) {}

    void waitForEndOrStop(const sigset_t& signals) {
        while (!m_exitCode) {
            const int signal = ::sigwaitinfo(&signals, nullptr);
            if (signal > 0 && signal != SIGCHLD)
                return;
            reap();
        }
    }

    /// Only direct children are signalled: until they are reaped, their ids cannot pass to a stranger.
    /// Their own children become ours as they die.
    void endDescendants(const sigset_t& signals) {
        const auto killAt = std::chrono::steady_clock::now() + gracePeriod;
        std::set<pid_t> asked;
        while (reap()) {
            const bool patient = std::chrono::steady_clock::now() < killAt;
            for (const pid_t child : children()) {
                if (!patient || asked.insert(child).second)
                    ::kill(child, patient ? SIGTERM : SIGKILL);
            }
            // Being handed an orphan raises no signal.
            const timespec recheck{.tv_sec = 0, .tv_nsec = std::chrono::nanoseconds{50ms}.count()};
            ::sigtimedwait(&signals, nullptr, &recheck);
        }
    }

    int exitCode() const { return m_exitCode.value_or(cannotRun); }

private:
    /// Gives whether any child is left.
    bool reap() {
        for (;;) {
            int status = 0;
            const pid_t ended = ::waitpid(-1, &status, WNOHANG | __WALL);
            if (ended <= 0)
                return ended == 0;
            if (ended == m_program)
                m_exitCode = WIFEXITED(status) ? WEXITSTATUS(status) : signalBase + WTERMSIG(status);
        }
    }

    static std::set<pid_t> children() {
        std::set<pid_t> found;
        std::error_code error;
        for (const auto& entry : std::filesystem::directory_iterator{"/proc", error}) {
            const auto pid = static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
            if (pid > 0 && cere::parentOf(pid) == ::getpid())
                found.insert(pid);
        }
        return found;
    }

    pid_t m_program;
    std::optional<int> m_exitCode;
};

[[noreturn]] void becomeProgram(char** command) {
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    std::signal(SIGPIPE, SIG_DFL);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::setpgid(0, 0); // What the program sends to its own group must not hit the keeper.
    ::execvp(command[0], command);
    std::perror(command[0]);
    ::_exit(cannotRun);
}

} // namespace

int main(int argc, char** argv) {
    if (argc < 2) {
        std::fputs("Usage: cere-keeper PROGRAM [ARGUMENT...]\n", stderr);
        return cannotRun;
    }

    sigset_t signals;
    ::sigemptyset(&signals);
    for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP})
        ::sigaddset(&signals, signal);
    ::sigprocmask(SIG_BLOCK, &signals, nullptr);

    const pid_t parent = ::getppid();
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    ::setsid();
    const pid_t program = ::getppid() == parent ? ::fork() : -1;
    if (program < 0)
        return cannotRun;
    if (program == 0)
        becomeProgram(argv + 1);

    ::close(STDIN_FILENO);
    ::close(STDOUT_FILENO);
    Keeper keeper{program};
    keeper.waitForEndOrStop(signals);
    keeper.endDescendants(signals);
    return keeper.exitCode();
}
