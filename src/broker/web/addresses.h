#pragma once

#include "base/result.h"

#include <QHostAddress>
#include <QUrl>

namespace cere::web {

/// Why the reader may not connect to `address`, as in "a private address". Empty if it is public.
QString objectionTo(const QHostAddress& address);

/// An HTTP or HTTPS address with no user name, from what a person or a model typed. With no scheme, it is
/// HTTPS.
Result<QUrl> pageAddress(const QString& typed);

} // namespace cere::web
