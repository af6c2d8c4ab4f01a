#pragma once

#include <QStringList>

namespace cere::ui::markdown {

/// As much of a language as colouring needs.
struct Language {
    QStringView names; ///< Parted by spaces, as are the keywords.
    QStringView lineComment;
    QStringView commentStart;
    QStringView commentEnd;
    QStringView quotes = u"\"'";
    QStringView keyEnds; ///< A word or a string before one of these is a key.
    QStringView keywords;
    bool ignoresCase = false;
    bool hasTags = false;
};

/// Null if it is not known.
const Language* languageNamed(const QString& name);

} // namespace cere::ui::markdown
