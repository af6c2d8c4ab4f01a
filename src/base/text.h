#pragma once

#include <QString>

namespace cere::text {

/// Spells out control, invisible and direction-changing characters as `<U+202E>`, so that what a person
/// approves is what they read. Line feeds and tabs stay.
QString revealHidden(QStringView text);

/// Replaces only the characters that a terminal would obey.
QString withoutControls(QStringView text);

/// Without halves of surrogate pairs, which JSON can carry. No regular expression matches anywhere in a text
/// that has one, so a guard must be given this.
QString wellFormed(const QString& text);

/// At most `limit` units of `text`, ending in an ellipsis if it was cut. No character is split.
QString elided(const QString& text, qsizetype limit);

/// The start and the end of a long text, with a line between them that counts what was left out.
QString abridged(const QString& text, qsizetype limit);

/// Whether `text` has nothing but white space.
bool isBlank(QStringView text);

/// Whether it is of a script that is written without spaces between its words.
bool isUnspaced(char32_t character);

/// Eight random letters and digits that are hard to mistake for one another.
QString newId();

/// An id as it is stored, however it was typed or pasted.
QString normalisedId(const QString& typed);

} // namespace cere::text
