#pragma once

#include <QString>

#include <optional>

namespace cere::voice {

struct Cut {
    qsizetype length = 0; ///< How much of the prose was taken.
    QString words;        ///< That part, without its marks.
    bool endsSentence = false;
};

/// The first sentence of `prose`, or a clause of one that is long. An `opening` is kept shorter, because
/// nothing is heard until it is synthesised. Gives nothing if the prose ends before the phrase does.
std::optional<Cut> firstPhrase(QStringView prose, bool opening);

} // namespace cere::voice
