#pragma once

#include <QStringList>

/// A reply cites recalled memory as `[evidence:ID]`. The markers are stored, and hidden unless the user asks.
namespace cere::citations {

QString marker(const QString& id);

/// `text` without its markers, or one that is still streaming in at its end.
QString hidden(const QString& text);

/// The ids that `text` cites, each once.
QStringList idsIn(const QString& text);

} // namespace cere::citations
