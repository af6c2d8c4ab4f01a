#pragma once

#include "broker/providers/models/chatmessage.h"

namespace cere {

/// More tokens than common tokenizers make of the argument. No server is asked.
qint64 estimateTokens(QStringView text);
qint64 estimateTokens(const ChatTurn& turn);
qint64 estimateTokens(const QList<ToolOffer>& tools);

/// The newest part of a conversation that fits a budget.
struct ContextWindow {
    QList<ChatTurn> turns; ///< Oldest first.
    qint64 tokens = 0;
    bool dropsTurns = false;
    bool dropsResults = false; ///< Some calls' results were shortened.

    /// Takes whole turns from `newestFirst`, and always the first. A turn's results are shortened, oldest
    /// first, before it is dropped.
    static ContextWindow fit(const QList<ChatTurn>& newestFirst, qint64 budget);

    /// The turns in a form that every server takes: the two sides alternate, and unless `withCalls`, calls
    /// and their results are told as text.
    QList<ChatMessage> messages(bool withCalls) const;
};

} // namespace cere
