#pragma once

#include "protocol/rpc/ancestry.h"

#include <QObject>

namespace cere::rpc {

/// One client, as the server sees it, however it is connected.
class Peer : public QObject {
    Q_OBJECT
public:
    explicit Peer(Origin origin, QObject* parent = nullptr) : QObject(parent), m_origin(origin) {}

    Caller caller() const { return m_origin.caller; }
    pid_t keeper() const { return m_origin.keeper; }

    /// Starts events. With a `topic`, events about other topics are left out.
    void subscribe(const QString& topic) { m_topic = topic; }
    virtual bool wants(const QString& topic) const;

    /// Takes one request.
    void receive(const QByteArray& message);
    void sendReply(const QJsonValue& id, const Result<QJsonValue>& outcome);
    virtual void send(const QByteArray& frame) = 0;
    virtual void flush() {}

signals:
    /// `id` is undefined if the client wants no reply.
    void requested(const QJsonValue& id, const QString& method, const QJsonValue& params);

protected:
    void setCaller(Caller caller) { m_origin.caller = caller; }

private:
    Origin m_origin;
    std::optional<QString> m_topic;
};

} // namespace cere::rpc
