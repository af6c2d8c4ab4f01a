#include "compositor/channel.h"

#include "base/text.h"

#include <QLocalSocket>

namespace cere::compositor {
namespace {

constexpr auto replyLimit = 10s;
constexpr qsizetype largestReply = 32 << 20;
constexpr qsizetype longestWorkspaceName = 100;

} // namespace

Promise<Result<QByteArray>> exchange(const Address& address, const QByteArray& request,
                                     bool (*isWhole)(const QByteArray&)) {
    const Promise<Result<QByteArray>> promise;
    auto* socket = new QLocalSocket{QCoreApplication::instance()};
    const auto reply = std::make_shared<QByteArray>();
    const auto finish = [promise, socket](Result<QByteArray> outcome) {
        socket->deleteLater();
        promise.resolve(std::move(outcome));
    };
    const auto name = address.compositor;

    // Hyprland stands still while a connection is silent, so the request follows at once.
    QObject::connect(socket, &QLocalSocket::connected, socket, [socket, request] {
        socket->write(request);
        socket->flush();
    });
    QObject::connect(socket, &QLocalSocket::readyRead, socket, [=] {
        reply->append(socket->readAll());
        if (reply->size() > largestReply)
            finish(fail(unreadableReply(name)));
        else if (isWhole != nullptr && isWhole(*reply))
            finish(*reply);
    });
    QObject::connect(socket, &QLocalSocket::errorOccurred, socket, [=](QLocalSocket::LocalSocketError error) {
        if (error == QLocalSocket::PeerClosedError && isWhole == nullptr && !reply->isEmpty())
            finish(*reply);
        else
            finish(
                fail(ErrorCode::Unavailable,
                     QObject::tr("%1 cannot be reached. If it was restarted, restart Cere too.").arg(name)));
    });
    QTimer::singleShot(replyLimit, socket, [=] {
        finish(fail(ErrorCode::Timeout, QObject::tr("%1 did not answer in time.").arg(name)));
    });
    socket->connectToServer(address.path);
    return promise;
}

Compositor::Watch listen(const QString& path, const QByteArray& greeting,
                         std::function<QList<Compositor::Event>(const QByteArray&)> decode,
                         Compositor::Listener listener) {
    using Event = Compositor::Event;
    auto watch = std::make_unique<QObject>();
    auto* socket = new QLocalSocket{watch.get()};
    QObject::connect(socket, &QLocalSocket::connected, watch.get(), [socket, greeting] {
        socket->write(greeting);
        socket->flush();
    });
    QObject::connect(socket, &QLocalSocket::readyRead, watch.get(),
                     [socket, decode = std::move(decode), listener] {
                         // One action of the user's makes a burst of events.
                         const auto events = decode(socket->readAll());
                         for (const auto event : {Event::Reloaded, Event::Changed}) {
                             if (events.contains(event))
                                 listener(event);
                         }
                     });
    QObject::connect(
        socket, &QLocalSocket::errorOccurred, watch.get(), [listener] { listener(Event::Lost); },
        static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
    socket->connectToServer(path);
    return watch;
}

Error noSuchWindow() {
    return {.code = ErrorCode::NotFound,
            .message = QObject::tr("No open window has that id. List the windows again.")};
}

Result<QString> workspaceName(const QString& typed, QStringView special) {
    const auto name = typed.trimmed();
    if (name.isEmpty() || name.size() > longestWorkspaceName) {
        return fail(ErrorCode::InvalidParams,
                    QObject::tr("A workspace needs a number, or a name of up to %1 characters.")
                        .arg(longestWorkspaceName));
    }
    for (const auto character : name) {
        if (character.category() == QChar::Other_Control)
            return fail(ErrorCode::InvalidParams,
                        QObject::tr("A workspace's name must be one line of text."));
        if (special.contains(character)) {
            return fail(ErrorCode::InvalidParams,
                        QObject::tr("A workspace's name cannot hold the character %1 here.").arg(character));
        }
    }
    return name;
}

bool isWorkspaceNumber(const QString& name) {
    return name.toInt() > 0 && name == QString::number(name.toInt());
}

Error unreadableReply(const QString& compositor) {
    return {.code = ErrorCode::ParseError,
            .message = QObject::tr("%1 gave an answer that Cere cannot read.").arg(compositor)};
}

Error refusal(const QString& compositor, const QString& reason) {
    return {.code = ErrorCode::Unavailable,
            .message = QObject::tr("%1 refused: %2").arg(compositor, text::elided(reason.simplified(), 300))};
}

} // namespace cere::compositor
