#pragma once

#include <QList>
#include <QString>

#include <algorithm>

namespace cere::ui {

/// How well something answers what was typed: 0 unless every word is in `title` or `rest`, whatever their
/// case and accents.
int matchScore(const QString& query, const QString& title, const QString& rest = {});

/// The candidates that score, the best first, and otherwise in their order.
template <class T, class Score>
QList<T> bestMatches(const QList<T>& candidates, Score score) {
    QList<std::pair<int, qsizetype>> order;
    for (qsizetype index = 0; index < candidates.size(); ++index) {
        if (const int points = score(candidates[index]); points > 0)
            order.emplace_back(-points, index);
    }
    std::ranges::sort(order);
    QList<T> best;
    for (const auto& [points, index] : order)
        best.append(candidates[index]);
    return best;
}

} // namespace cere::ui
