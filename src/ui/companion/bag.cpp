#include "ui/companion/bag.h"

namespace cere::ui {

QString Bag::draw(QRandomGenerator& random, const QStringList& preferred) {
    if (m_left.isEmpty())
        m_left = m_entries;
    QList<qsizetype> tickets;
    for (qsizetype index = 0; index < m_left.size(); ++index) {
        if (m_left[index] != m_last)
            tickets.insert(tickets.size(), preferred.contains(m_left[index]) ? 3 : 1, index);
    }
    if (tickets.isEmpty())
        return drawFirst();
    m_last = m_left.takeAt(tickets[random.bounded(tickets.size())]);
    return m_last;
}

QString Bag::drawFirst() {
    m_left = m_entries.mid(1);
    m_last = m_entries.value(0);
    return m_last;
}

} // namespace cere::ui
