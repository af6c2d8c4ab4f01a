#pragma once

#include "broker/web/page/node.h"

#include <QJsonObject>

namespace cere::page {

/// An engine's `results`, each with `title`, `url` and `content`, without its advertisements; and `none`, if
/// the page says that there are none.
QJsonObject resultsOf(const QString& engine, const Node& root);

/// Whether the page asks for proof of a person.
bool hasChallenge(const Node& root);

} // namespace cere::page
