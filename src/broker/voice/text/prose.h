#pragma once

#include <QByteArray>

namespace cere::voice {

/// Marks in prose.
inline constexpr char unspoken = '\0';
inline constexpr char blockEnd = '\n';
inline constexpr char cellEnd = '\t';

/// `markdown` with all but its running text blanked out. Every byte keeps its place, so a reader's position
/// still holds when the text has grown and its markup has come to mean something else.
QByteArray proseOf(const QByteArray& markdown);

} // namespace cere::voice
