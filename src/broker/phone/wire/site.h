#pragma once

#include "broker/phone/wire.h"
#include "broker/phone/wire/requesthead.h"

namespace cere::phone {

/// The files that the gateway serves to anyone, none of which says anything about a conversation.
class Site {
public:
    explicit Site(const WireSetup& setup);

    void publish(const QString& name, const QByteArray& content) { m_published.insert(name, content); }

    /// Whether the request opens a WebSocket, and comes from the app's own page.
    bool admitsSocket(const RequestHead& request) const;
    /// The whole HTTP response to any other.
    QByteArray responseTo(const RequestHead& request) const;

private:
    std::optional<QByteArray> contentOf(const QString& name) const;

    QByteArrayList m_origins;
    QHash<QString, QByteArray> m_published;
};

} // namespace cere::phone
