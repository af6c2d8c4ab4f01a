#pragma once

#include "base/linesplitter.h"
#include "protocol/rpc/peer.h"

#include <QLocalSocket>
#include <QTimer>

namespace cere::rpc {

/// A client on the private socket. It deletes itself when the connection ends. One that stops reading is
/// dropped, and can connect again for a new snapshot.
class SocketPeer : public Peer {
public:
    SocketPeer(QLocalSocket* socket, Origin origin, QObject* parent);

    void send(const QByteArray& frame) override;
    void flush() override { m_socket->flush(); }

private:
    void readRequests();
    void watchBacklog();

    QLocalSocket* m_socket;
    LineSplitter m_lines;
    QTimer m_stall;
};

} // namespace cere::rpc
