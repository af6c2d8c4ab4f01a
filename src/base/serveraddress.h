#pragma once

#include "base/result.h"

#include <QUrl>

namespace cere {

/// Reads a server's address as people give it: with or without a scheme, quotes or a last slash, or as the
/// address that the server listens on. With no scheme, it is HTTP on `defaultPort`.
Result<QUrl> parseServerAddress(const QString& typed, int defaultPort);

/// `base` with `path` added to its own path, which a reverse proxy may need.
QUrl withPath(QUrl base, const QString& path);

/// For messages: the address without its password.
QString displayAddress(const QUrl& url);

bool isLoopback(const QUrl& url);

} // namespace cere
