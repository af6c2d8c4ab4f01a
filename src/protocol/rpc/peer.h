#pragma once

#include "base/linesplitter.h"
#include "protocol/rpc/ancestry.h"

#include <QLocalSocket>
#include <QTimer>

namespace cere::rpc {

/// One client, as the server sees it. It deletes itself when the connection ends. One that stops reading is
/// dropped, and can connect again for a new snapshot.
class Peer : public QObject {
    Q_OBJECT
public:
    Peer(QLocalSocket* socket, Origin origin, QObject* parent);

    Caller caller() const { return m_origin.caller; }
    pid_t keeper() const { return m_origin.keeper; }

    /// Starts events. With a `topic`, events about other topics are left out.
    void subscribe(const QString& topic) { m_topic = topic; }
    bool wants(const QString& topic) const;

    void sendReply(const QJsonValue& id, const Result<QJsonValue>& outcome);
    void sendEvent(const QByteArray& frame) { send(frame); }
    void flush() { m_socket->flush(); }

signals:
    /// `id` is undefined if the client wants no reply.
    void requested(const QJsonValue& id, const QString& method, const QJsonValue& params);

private:
    void readRequests();
    void handle(const QByteArray& line);
    void send(const QByteArray& frame);
    void watchBacklog();

    QLocalSocket* m_socket;
    Origin m_origin;
    LineSplitter m_lines;
    std::optional<QString> m_topic;
    QTimer m_stall;
};

} // namespace cere::rpc
