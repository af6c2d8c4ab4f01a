#include "ui/link/matching.h"

namespace cere::ui {
namespace {

QString withoutCaseOrAccents(const QString& text) {
    auto plain = text.normalized(QString::NormalizationForm_KD).toCaseFolded();
    return plain.removeIf([](QChar character) { return character.category() == QChar::Mark_NonSpacing; });
}

} // namespace

int matchScore(const QString& query, const QString& title, const QString& rest) {
    const auto wanted = withoutCaseOrAccents(query).simplified();
    const auto name = u' ' + withoutCaseOrAccents(title);
    const auto others = withoutCaseOrAccents(rest);
    int score = name.sliced(1) == wanted ? 13 : (name.sliced(1).startsWith(wanted) ? 5 : 1);
    for (const auto& word : wanted.split(u' ', Qt::SkipEmptyParts)) {
        if (name.contains(u' ' + word))
            score += 8;
        else if (name.contains(word))
            score += 3;
        else if (!others.contains(word))
            return 0;
    }
    return score;
}

} // namespace cere::ui
