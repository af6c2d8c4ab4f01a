#pragma once

#include <QStringList>

/// How text becomes the words that are indexed and looked for.
namespace cere::searchwords {

/// Without case or accents, and with compatible forms made the same.
QString folded(const QString& text);

/// The distinct runs of letters and digits in folded text, in order. Scripts that are written without spaces,
/// and pictures such as emoji, give a word for each character.
QStringList in(QStringView folded);

} // namespace cere::searchwords
