#pragma once

#include "ui/mood/mood.h"

#include <QStringList>

namespace cere::ui::tone {

struct Phrase {
    QStringList words; ///< In lower case, with straight apostrophes.
    Mood mood = Mood::Neutral;
    double weight = 0; ///< 1 is just enough by itself.
};

/// The phrases that begin with `word`, longest first.
QList<Phrase> phrasesStarting(const QString& word);

} // namespace cere::ui::tone
