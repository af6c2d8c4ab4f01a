#pragma once

#include "base/descriptor.h"
#include "base/linesplitter.h"
#include "base/result.h"

#include <QSocketNotifier>
#include <QTimer>

#include <sys/types.h>

namespace cere::telemetry {

/// The private socket that shells report to. Lines are handled as they are read, so nothing queues here:
/// a fast sender waits in the kernel.
class Listener : public QObject {
    Q_OBJECT
public:
    static constexpr qsizetype connectionLimit = 16;
    static constexpr qsizetype lineLimit = qsizetype{16} * 1024;
    static constexpr auto idleLimit = 1s;

    Listener() = default;
    ~Listener() override;
    Q_DISABLE_COPY_MOVE(Listener)

    Result<void> listen(const QString& folder);
    bool isListening() const { return bool{m_socket}; }
    /// Closes every connection with what it has sent, and greets later ones with `policy`.
    void reset(const QByteArray& policy);

signals:
    void lineRead(const QByteArray& line);
    /// A line was oversized, or never finished.
    void lineLost();

private:
    struct Connection {
        Descriptor socket;
        QSocketNotifier notifier{socket.get(), QSocketNotifier::Read};
        QTimer idle{}; // NOLINT(*-redundant-member-init): its constructor is explicit.
        LineSplitter lines{lineLimit};
    };

    Result<void> removeStale() const;
    void accept();
    void read(Connection* connection);
    void close(Connection* connection);

    QByteArray m_path;
    ino_t m_inode = 0;
    Descriptor m_lock;
    Descriptor m_socket;
    QSocketNotifier m_notifier{QSocketNotifier::Read};
    QByteArray m_policy;
    std::vector<std::unique_ptr<Connection>> m_connections;
};

} // namespace cere::telemetry
