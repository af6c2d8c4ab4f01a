#pragma once

#include "base/async.h"
#include "broker/keys/keyfile.h"
#include "protocol/keys.h"

#include <QUrl>

namespace cere {

namespace rpc {
class Server;
}

/// A server's scheme, host and port.
QString originOf(const QUrl& server);

/// The keys that the user has saved. Each is bound to the origin that its provider had at that moment.
class Keys : public QObject {
    Q_OBJECT
public:
    /// Gives the server that a key saved now would be for, or why there is none.
    using Destination = std::function<Result<QUrl>()>;

    explicit Keys(const QString& directory);

    /// Lets the user save a key for `provider`.
    void offer(const QString& provider, Destination destination);
    Result<std::optional<keyfile::Entry>> saved(const QString& provider);

    Task<Result<protocol::SavedKey>> set(protocol::SetKeyParams params);
    Task<Result<protocol::SavedKey>> remove(protocol::KeyRef ref);

signals:
    void changed(const QString& provider);

private:
    Result<QString> idOf(const QString& typed) const;
    Task<Result<void>> store(QString provider, std::optional<keyfile::Entry> entry);

    QString m_path;
    Result<keyfile::Entries> m_saved;
    QMap<QString, Destination> m_destinations;
    QThreadPool m_writer;
};

void serve(rpc::Server& server, Keys& keys);

} // namespace cere
