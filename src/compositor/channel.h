#pragma once

#include "compositor/compositor.h"

/// What the compositors' clients share.
namespace cere::compositor {

struct Address {
    QString compositor; ///< For messages.
    QString path;
};

/// Sends `request` on a connection of its own. The reply ends when `isWhole` says so or, without that, when
/// the compositor closes the connection.
Promise<Result<QByteArray>> exchange(const Address& address, const QByteArray& request,
                                     bool (*isWhole)(const QByteArray&) = nullptr);

/// Keeps a connection open. `decode` is given what arrives, and gives the events in it.
Compositor::Watch listen(const QString& path, const QByteArray& greeting,
                         std::function<QList<Compositor::Event>(const QByteArray&)> decode,
                         Compositor::Listener listener);

Error noSuchWindow();

/// Trims `typed`, and refuses it if it is empty, too long, or holds a control character or one of `special`.
Result<QString> workspaceName(const QString& typed, QStringView special);

bool isWorkspaceNumber(const QString& name);

Error unreadableReply(const QString& compositor);
Error refusal(const QString& compositor, const QString& reason);

} // namespace cere::compositor
