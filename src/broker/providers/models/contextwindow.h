#pragma once

#include "broker/providers/models/modelcodec.h"

namespace cere {

/// More tokens than common tokenizers make of `text` as a message. No server is asked.
qint64 estimateTokens(QStringView text);

/// Collects the newest part of a transcript that fits a budget.
class ContextWindow {
public:
    explicit ContextWindow(qint64 budget) : m_left(budget) {}

    /// Offers the next older message. Gives false once the window is full. The first is always taken.
    bool offer(const protocol::Message& message);

    /// Oldest first, starting with one of the user's. Neighbours of one role are joined.
    QList<ChatMessage> messages() const;
    /// Whether something that was offered did not fit.
    bool isCut() const { return m_cut; }

private:
    QList<ChatMessage> m_newestFirst;
    qint64 m_left;
    bool m_cut = false;
};

} // namespace cere
