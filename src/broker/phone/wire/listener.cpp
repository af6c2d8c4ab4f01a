#include "broker/phone/wire/listener.h"

#include "base/descriptor.h"
#include "broker/phone/wire/credentials.h"

#include <QTcpServer>

#include <fcntl.h>
#include <malloc.h>
#include <netdb.h>
#include <netinet/in.h>

namespace cere::phone {
namespace {

constexpr qsizetype mostStrangers = 32;
/// A browser opens six connections for a page, and as many again for its service worker.
constexpr qsizetype mostStrangersOfAnAddress = 16;

class Door : public QTcpServer {
public:
    Door(std::function<void(qintptr)> accept, QObject* parent)
        : QTcpServer(parent), m_accept(std::move(accept)) {}

private:
    void incomingConnection(qintptr descriptor) override { m_accept(descriptor); }

    std::function<void(qintptr)> m_accept;
};

/// The address need not exist yet, since Wi-Fi and WireGuard often come up after Cere does.
Descriptor boundTo(const QHostAddress& address, quint16 port) {
    const addrinfo hints{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (::getaddrinfo(address.toString().toLatin1().constData(), QByteArray::number(port).constData(), &hints,
                      &found) != 0)
        return Descriptor{};
    const auto release = qScopeGuard([found] { ::freeaddrinfo(found); });
    Descriptor socket{::socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)};
    const int on = 1;
    ::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    ::setsockopt(socket.get(), IPPROTO_IP, IP_FREEBIND, &on, sizeof on);
    const bool listens =
        ::bind(socket.get(), found->ai_addr, found->ai_addrlen) == 0 && ::listen(socket.get(), 64) == 0;
    return listens ? std::move(socket) : Descriptor{};
}

template <class Job>
void onMainThread(Job job) {
    QMetaObject::invokeMethod(QCoreApplication::instance(), std::move(job), Qt::QueuedConnection);
}

} // namespace

Listener::Listener(const WireSetup& setup, WireEvents events)
    : m_setup(setup), m_events(std::move(events)), m_site(setup) {
    // A page's worth of handshakes leaves a megabyte of small blocks, which the allocator would keep.
    m_tidying.setSingleShot(true);
    m_tidying.callOnTimeout([] { ::malloc_trim(0); });
}

Listener::~Listener() {
    for (auto* connection : m_connections.values())
        connection->end();
}

Result<QString> Listener::loadCredentials() {
    m_loadedAt = QDateTime::currentDateTimeUtc();
    const auto credentials = credentialsFor(m_setup);
    if (!credentials)
        return fail(credentials.error());
    m_tls.setProtocol(QSsl::TlsV1_2OrLater);
    m_tls.setPeerVerifyMode(QSslSocket::VerifyNone);
    m_tls.setLocalCertificateChain(credentials->chain);
    m_tls.setPrivateKey(credentials->key);
    if (credentials->authority.isNull())
        return QString{};
    m_site.publish(u"cere.crt"_s, credentials->authority.toDer());
    return QString::fromLatin1(
        credentials->authority.digest(QCryptographicHash::Sha256).toHex(':').toUpper());
}

Result<QString> Listener::listen() {
    const auto fingerprint = loadCredentials();
    if (!fingerprint)
        return fingerprint;
    for (const auto& address : std::as_const(m_setup.addresses)) {
        if (const auto listening = listenOn(QHostAddress{address}); !listening)
            return fail(listening.error());
    }
    return fingerprint;
}

Result<void> Listener::listenOn(const QHostAddress& address) {
    const auto socket = boundTo(address, m_setup.port);
    auto* door = new Door{std::bind_front(&Listener::accept, this), this};
    if (socket && door->setSocketDescriptor(::fcntl(socket.get(), F_DUPFD_CLOEXEC, 0)))
        return {};
    return fail(ErrorCode::Unavailable, u"Could not listen on %1: %2. Choose another address or port."_s.arg(
                                            m_setup.originOf(address.toString()), qt_error_string(errno)));
}

/// The newest stranger may be a paired phone, so it is an older one that goes: of the same address if that
/// has many.
void Listener::makeRoomFor(const QHostAddress& address) {
    auto strangers = m_connections.values();
    strangers.removeIf([](const Connection* each) { return each->isTrusted(); });
    auto neighbours = strangers;
    neighbours.removeIf([&](const Connection* each) { return each->address() != address; });
    if (neighbours.size() >= mostStrangersOfAnAddress)
        neighbours.first()->end();
    else if (strangers.size() >= mostStrangers)
        strangers.first()->end();
}

void Listener::accept(qintptr descriptor) {
    static qint64 lastLink = 0; // Across listeners, so that a late word about an old link meets no new one.
    auto socket = std::make_unique<QSslSocket>();
    if (!socket->setSocketDescriptor(descriptor))
        return;
    // A renewal that is only half written leaves the present certificate in use, and is read at its next
    // change.
    if (std::max(QFileInfo{m_setup.certificateFile}.lastModified(),
                 QFileInfo{m_setup.keyFile}.lastModified()) >= m_loadedAt)
        std::ignore = loadCredentials();
    socket->setSslConfiguration(m_tls);
    makeRoomFor(socket->peerAddress());

    const auto link = ++lastLink;
    auto* connection = new Connection{socket.release(), m_site};
    connection->setParent(this);
    m_connections.insert(link, connection);
    connect(connection, &Connection::received, this, [this, link](const QByteArray& message) {
        onMainThread(std::bind_front(m_events.received, link, message));
    });
    connect(connection, &Connection::ended, this, [this, link] {
        m_connections.take(link)->deleteLater();
        onMainThread(std::bind_front(m_events.closed, link));
        m_tidying.start(500ms);
    });
}

} // namespace cere::phone
