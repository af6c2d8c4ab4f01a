#pragma once

#include <QRandomGenerator>
#include <QStringList>

/// Up to `longest` pieces, drawn from `alphabet` and joined.
inline QString randomText(QRandomGenerator& random, const QStringList& alphabet, int longest) {
    QString text;
    for (int left = random.bounded(longest + 1); left > 0; --left)
        text += alphabet[random.bounded(alphabet.size())];
    return text;
}
