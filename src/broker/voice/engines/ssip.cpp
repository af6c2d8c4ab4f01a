#include "broker/voice/engines/ssip.h"

#include "base/process.h"

#include <QStandardPaths>

namespace cere::voice {

Ssip::Ssip() {
    const auto wake = [this] { std::exchange(m_arrival, {}).resolve(true); };
    QObject::connect(m_socket.get(), &QLocalSocket::readyRead, wake);
    QObject::connect(m_socket.get(), &QLocalSocket::disconnected, wake);
}

Ssip::~Ssip() {
    QObject::disconnect(m_socket.get(), nullptr, nullptr, nullptr);
}

QString Ssip::socketPath() {
    constexpr auto method = "unix_socket:"_L1;
    if (const auto address = qEnvironmentVariable("SPEECHD_ADDRESS"); address.startsWith(method))
        return address.sliced(method.size());
    const auto cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
    return qEnvironmentVariable("XDG_RUNTIME_DIR", cache) + "/speech-dispatcher/speechd.sock"_L1;
}

bool Ssip::connect() {
    m_socket->connectToServer(socketPath());
    return m_socket->state() == QLocalSocket::ConnectedState;
}

Task<Result<void>> Ssip::open() {
    if (connect())
        co_return {};
    // It detaches once it listens, and ends by itself when it has had no client for some seconds.
    const auto spawned = co_await runProcess(
        {u"speech-dispatcher"_s,
         {u"--spawn"_s, u"--communication-method=unix_socket"_s, "--socket-path="_L1 + socketPath()}},
        10s);
    if (connect())
        co_return {};
    const auto why = spawned ? spawned->errors.simplified() : spawned.error().message;
    co_return fail(ErrorCode::Unavailable, u"Speech Dispatcher did not start. %1"_s.arg(why).trimmed());
}

void Ssip::send(const QString& line) {
    m_socket->write(line.toUtf8() + "\r\n");
    m_socket->flush();
}

Task<Result<Ssip::Reply>> Ssip::receive(std::chrono::seconds limit) {
    Reply reply;
    for (;;) {
        m_lines.append(m_socket->readAll());
        while (const auto line = m_lines.next()) {
            const auto text = QString::fromUtf8(line->bytes.mid(4));
            reply.code = line->bytes.left(3).toInt();
            if (line->bytes.mid(3, 1) == "-")
                reply.data.append(text);
            else if (reply.code >= 300 && reply.code < 700)
                co_return fail(ErrorCode::Unavailable, u"Speech Dispatcher refused: %1."_s.arg(text));
            else
                co_return reply;
        }
        if (m_socket->state() != QLocalSocket::ConnectedState)
            co_return fail(ErrorCode::Disconnected, u"Speech Dispatcher closed the connection."_s);
        const auto arrival = m_arrival = {};
        arrival.resolveAfter(limit, false);
        if (!co_await arrival) {
            co_return fail(ErrorCode::Timeout, u"Speech Dispatcher does not speak. Check its voice and your "
                                               "sound output with `spd-say hello`."_s);
        }
    }
}

Task<Result<Ssip::Reply>> Ssip::ask(QString line) {
    send(line);
    return receive();
}

} // namespace cere::voice
