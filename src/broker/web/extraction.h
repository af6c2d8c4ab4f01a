#pragma once

#include "broker/web/download.h"

#include <QJsonObject>

namespace cere::web {

/// Has `cere-page` parse a stranger's HTML, so that the broker, which holds the keys, never does, and so that
/// a page made to stall a parser can be given up. `what` is "html", "text", or the engine whose results it
/// has.
Task<Result<QJsonObject>> extract(QString what, Response page, std::stop_token stop);

/// Without what a terminal would obey, or what a model would read and a person would not see.
QString visibleText(const QString& text);

} // namespace cere::web
