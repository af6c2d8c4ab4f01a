#include "ui/deskpage/cardview.h"

#include "ui/link/matching.h"

namespace cere::ui {

void CardView::setQuery(const QString& query) {
    m_query = query.simplified();
    publish();
}

void CardView::setListed(bool listed) {
    if (std::exchange(m_listed, listed) != listed)
        emit listedChanged();
}

void CardView::setMissing(const QString& sentence) {
    if (std::exchange(m_missing, sentence) != sentence)
        emit changed();
}

bool CardView::isNamed() const {
    // Only from the start of a word, or every letter would name every card.
    return std::ranges::all_of(m_query.split(u' '), [this](const QString& word) {
        return (u' ' + m_keywords).contains(u' ' + word, Qt::CaseInsensitive);
    });
}

bool CardView::keeps(const QString& title, const QString& rest) const {
    return isNamed() || matchScore(m_query, title, rest) > 0;
}

void CardView::setError(const QString& error) {
    if (std::exchange(m_error, error) != error)
        emit changed();
}

void CardView::update() {
    publish();
    emit changed();
}

} // namespace cere::ui
