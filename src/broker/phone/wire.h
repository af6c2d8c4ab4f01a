#pragma once

#include "base/async.h"

#include <QtPlugin>

namespace cere::phone {

struct WireSetup {
    QStringList addresses;
    quint16 port = 0;
    QString hostname;
    QString certificateFile; ///< Empty to have one made in `folder`.
    QString keyFile;
    QString folder;

    /// What phones may call this computer, the preferred one first.
    QStringList hosts() const { return hostname.isEmpty() ? addresses : QStringList{hostname} + addresses; }
    QString originOf(const QString& host) const {
        return u"https://%1:%2"_s.arg(host.contains(u':') ? u'[' + host + u']' : host).arg(port);
    }
    bool operator==(const WireSetup&) const = default;
};

/// Both are called on the main thread. A link is one WebSocket connection.
struct WireEvents {
    std::function<void(qint64 link, const QByteArray& message)> received;
    std::function<void(qint64 link)> closed;
};

/// All of the gateway that needs TLS, WebSocket or another library. It is a plugin, so that the broker loads
/// none of them until the gateway is turned on.
class Wire {
public:
    Wire() = default;
    virtual ~Wire() = default;
    Q_DISABLE_COPY_MOVE(Wire)

    /// Listens on a thread of its own. Gives the fingerprint of the authority, if the certificate is Cere's.
    virtual Promise<Result<QString>> open(const WireSetup& setup, const WireEvents& events) = 0;
    /// Sends what is queued, ends every link, and waits for the thread.
    virtual void close() = 0;

    virtual void send(qint64 link, const QByteArray& message) = 0;
    /// Lifts the limits of time and size that hold for a stranger.
    virtual void trust(qint64 link) = 0;
    virtual void drop(qint64 link) = 0;
    /// Serves a file beside the app's own.
    virtual void publish(const QString& name, const QByteArray& content) = 0;

    virtual bool verifies(const QString& key, const QByteArray& message, const QString& signature) const = 0;
    virtual QStringList qrCode(const QString& text) const = 0;
    /// Any thread may call this.
    virtual QString html(const QString& markdown) const = 0;
};

} // namespace cere::phone

Q_DECLARE_INTERFACE(cere::phone::Wire, "org.cere.Wire/1")
