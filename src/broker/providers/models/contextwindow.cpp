#include "broker/providers/models/contextwindow.h"

namespace cere {

using protocol::Role;

qint64 estimateTokens(QStringView text) {
    constexpr qint64 framing = 8;
    qint64 tenths = 0;
    for (const QChar unit : text) {
        // Words run to about four letters a token, while digits and signs often take one each.
        if (unit.unicode() < 0x80)
            tenths += unit.isLetter() || unit == u' ' ? 3 : 10;
        else
            tenths += unit.unicode() < 0x800 ? 7 : 15;
    }
    return framing + ((tenths + 9) / 10);
}

bool ContextWindow::offer(const protocol::Message& message) {
    const bool isSpoken = message.role == Role::User || message.role == Role::Assistant;
    if (m_cut || !isSpoken || message.text.isEmpty())
        return !m_cut;
    m_left -= estimateTokens(message.text);
    m_cut = m_left < 0 && !m_newestFirst.isEmpty();
    if (!m_cut)
        m_newestFirst.append({.role = message.role, .text = message.text});
    return !m_cut;
}

QList<ChatMessage> ContextWindow::messages() const {
    QList<ChatMessage> ordered;
    for (const auto& message : m_newestFirst | std::views::reverse) {
        if (!ordered.isEmpty() && ordered.last().role == message.role)
            ordered.last().text += "\n\n"_L1 + message.text;
        else if (!ordered.isEmpty() || message.role == Role::User)
            ordered.append(message);
    }
    return ordered;
}

} // namespace cere
