#include "broker/telemetry/listener.h"

#include "base/paths.h"
#include "shelltools/unixsocket.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace cere::telemetry {
namespace {

constexpr int backlog = 256;

std::unexpected<Error> cannotListen(const QByteArray& path, const QString& cause) {
    return fail(ErrorCode::Unavailable,
                u"Shells cannot report to %1: %2. Put that right, then pause and resume."_s.arg(
                    QFile::decodeName(path), cause));
}

} // namespace

Listener::~Listener() {
    struct stat info = {};
    if (m_socket && ::lstat(m_path.constData(), &info) == 0 && info.st_ino == m_inode)
        ::unlink(m_path.constData());
}

Result<void> Listener::removeStale() const {
    struct stat info = {};
    if (::lstat(m_path.constData(), &info) != 0)
        return {};
    if (!S_ISSOCK(info.st_mode) || info.st_uid != ::getuid())
        return cannotListen(m_path, u"something other than a socket of yours is there"_s);
    const auto probe = unixsocket::make();
    if (unixsocket::connect(probe, m_path.constData()) || (errno != ECONNREFUSED && errno != ENOENT))
        return cannotListen(m_path, u"it is in use"_s);
    ::unlink(m_path.constData());
    return {};
}

Result<void> Listener::listen(const QString& folder) {
    if (const auto made = paths::makePrivateDirectory(folder); !made)
        return made;
    m_path = QFile::encodeName(folder) + unixsocket::telemetryName;
    const auto lockPath = QFile::encodeName(folder) + "/telemetry.lock";
    Descriptor lock{
        ::open(lockPath.constData(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR)};
    if (!lock || ::flock(lock.get(), LOCK_EX | LOCK_NB) != 0)
        return cannotListen(m_path, errno == EWOULDBLOCK ? u"it is in use"_s : qt_error_string(errno));
    if (const auto removed = removeStale(); !removed)
        return removed;

    auto socket = unixsocket::make();
    struct stat info = {};
    if (!unixsocket::bind(socket, m_path.constData()) ||
        ::chmod(m_path.constData(), S_IRUSR | S_IWUSR) != 0 || ::lstat(m_path.constData(), &info) != 0 ||
        ::listen(socket.get(), backlog) != 0)
        return cannotListen(m_path, qt_error_string(errno));
    m_inode = info.st_ino;
    m_lock = std::move(lock);
    m_socket = std::move(socket);
    m_notifier.setSocket(m_socket.get());
    m_notifier.setEnabled(true);
    connect(&m_notifier, &QSocketNotifier::activated, this, &Listener::accept);
    return {};
}

void Listener::reset(const QByteArray& policy) {
    m_policy = policy + '\n';
    m_connections.clear();
    if (!m_socket)
        return;
    for (int left = backlog;
         left >= 0 && Descriptor{::accept4(m_socket.get(), nullptr, nullptr, SOCK_CLOEXEC)};)
        --left;
    m_notifier.setEnabled(true);
}

void Listener::accept() {
    Descriptor socket{::accept4(m_socket.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)};
    if (!socket || !unixsocket::isSameUser(socket))
        return;
    ::send(socket.get(), m_policy.constData(), m_policy.size(), MSG_NOSIGNAL);
    auto* connection = m_connections.emplace_back(new Connection{.socket = std::move(socket)}).get();
    connect(&connection->notifier, &QSocketNotifier::activated, this,
            [this, connection] { read(connection); });
    connection->idle.callOnTimeout(this, [this, connection] { read(connection); });
    connection->idle.start(idleLimit);
    m_notifier.setEnabled(std::ssize(m_connections) < connectionLimit);
}

void Listener::read(Connection* connection) {
    std::array<char, lineLimit> buffer; // NOLINT(*-member-init)
    const auto size = ::read(connection->socket.get(), buffer.data(), buffer.size());
    if (size <= 0) { // It has ended, or had nothing to say when its time was up.
        close(connection);
        return;
    }
    connection->idle.start();
    connection->lines.append({buffer.data(), size});
    while (const auto line = connection->lines.next()) {
        if (line->oversized)
            emit lineLost();
        else if (!line->bytes.isEmpty())
            emit lineRead(line->bytes);
    }
}

void Listener::close(Connection* connection) {
    connection->lines.finish();
    if (connection->lines.next())
        emit lineLost();
    std::erase_if(m_connections, [&](const auto& open) { return open.get() == connection; });
    m_notifier.setEnabled(true);
}

} // namespace cere::telemetry
