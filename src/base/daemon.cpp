#include "base/daemon.h"

#include "base/paths.h"

#include <QDir>
#include <QFile>
#include <QSocketNotifier>

#include <csignal>
#include <cstdio>
#include <span>

#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <unistd.h>

namespace cere {
namespace {

constexpr char readyMark = '\0';
constexpr qint64 logLimit = qint64{1024} * 1024;

void redirect(int descriptor, const char* path, int flags) {
    const int opened = ::open(path, flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (opened < 0)
        return;
    ::dup2(opened, descriptor);
    ::close(opened);
}

void writeAll(int descriptor, const QByteArray& bytes) {
    QFile file;
    if (file.open(descriptor, QIODevice::WriteOnly))
        file.write(bytes);
}

/// Arch's Qt would send a message to the journal instead, since no terminal is there to take it.
void logToStandardError(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    std::fprintf(stderr, "%s\n", qUtf8Printable(qFormatLogMessage(type, context, message)));
}

[[noreturn]] void relayOutcome(int fromDaemon) {
    QFile pipe;
    const auto outcome = pipe.open(fromDaemon, QIODevice::ReadOnly) ? pipe.readAll() : QByteArray{};
    if (outcome.endsWith(readyMark))
        ::_exit(0);
    writeAll(STDERR_FILENO, outcome.isEmpty() ? "It ended before it was ready.\n"_ba : outcome);
    ::_exit(1);
}

/// A daemon leaves its working folder, so that it keeps no drive busy.
void leaveWorkingDirectory() {
    for (const auto& name : QProcessEnvironment::systemEnvironment().keys()) {
        const auto value = qEnvironmentVariable(name.toLatin1().constData());
        const bool isPath = name.endsWith("_DIR"_L1) || (name.endsWith("_BIN"_L1) && value.contains(u'/'));
        if (name.startsWith("CERE_"_L1) && isPath && !value.isEmpty()) {
            qputenv(name.toLatin1().constData(),
                    QFile::encodeName(QDir::current().absoluteFilePath(paths::expandHome(value))));
        }
    }
    QDir::setCurrent(u"/"_s);
}

} // namespace

Daemon::Daemon(int argc, char** argv) {
    const std::span arguments{argv, static_cast<size_t>(argc)};
    if (std::ranges::find(arguments, std::string_view{"--detach"}) == arguments.end())
        return;

    ::closefrom(STDERR_FILENO + 1);
    std::array<int, 2> ends{};
    const pid_t child = ::pipe2(ends.data(), O_CLOEXEC) == 0 ? ::fork() : -1;
    if (child < 0)
        ::_exit(reportFailure({.code = ErrorCode::Unavailable, .message = qt_error_string(errno)}));
    if (child > 0) {
        ::close(ends[1]);
        relayOutcome(ends[0]);
    }

    ::close(ends[0]);
    m_launcher = ends[1];
    ::setsid();
    leaveWorkingDirectory();
    redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, "/dev/null", O_WRONLY);
    // Until the program is ready, whatever a library prints as it aborts reaches the user.
    ::dup2(m_launcher, STDERR_FILENO);
    qInstallMessageHandler(logToStandardError);
}

void Daemon::reportReady(const QString& logFile) {
    if (m_launcher < 0)
        return;
    const int mode = QFileInfo{logFile}.size() > logLimit ? O_TRUNC : O_APPEND;
    redirect(STDERR_FILENO, "/dev/null", O_WRONLY); // In case the disk has no room for a log.
    redirect(STDERR_FILENO, QFile::encodeName(logFile).constData(), O_WRONLY | O_CREAT | mode);
    writeAll(m_launcher, QByteArray{1, readyMark});
    ::close(std::exchange(m_launcher, -1));
}

int Daemon::reportFailure(const Error& error) const {
    writeAll(m_launcher < 0 ? STDERR_FILENO : m_launcher, error.message.toUtf8() + '\n');
    return 1;
}

Result<bool> lockForLife(const QString& path) {
    const auto name = QFile::encodeName(path);
    const int descriptor = QFileInfo{path}.isDir()
                               ? ::open(name.constData(), O_RDONLY | O_CLOEXEC)
                               : ::open(name.constData(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0)
        return fail(ErrorCode::Storage, u"Could not open %1: %2."_s.arg(path, qt_error_string(errno)));
    if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        return true;
    ::close(descriptor);
    return false;
}

void onTerminationSignal(QObject* context, std::function<void()> handler) {
    static const int wakeUp = ::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    struct sigaction action = {};
    action.sa_handler = [](int) { ::eventfd_write(wakeUp, 1); };
    action.sa_flags = SA_RESTART;
    for (const int signal : {SIGTERM, SIGINT, SIGHUP})
        ::sigaction(signal, &action, nullptr);

    auto* notifier = new QSocketNotifier{wakeUp, QSocketNotifier::Read, context};
    QObject::connect(notifier, &QSocketNotifier::activated, context, [handler = std::move(handler)] {
        eventfd_t count = 0;
        ::eventfd_read(wakeUp, &count);
        handler();
    });
}

} // namespace cere
