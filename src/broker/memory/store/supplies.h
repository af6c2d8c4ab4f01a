#pragma once

#include "broker/memory/store/tables.h"

/// What each turn was given and what it cited, and so what was derived from what.
namespace cere::memory {

struct TurnRef {
    QString conversation;
    qint64 message = 0; ///< The user's, which began it.
};

Result<void> recordSupply(Connection& db, const QString& project, const TurnRef& turn,
                          const QList<protocol::MemoryItem>& items);
/// A cited id counts only if it is one of the project's records.
void recordTurnEnd(Connection& db, const QString& project, const TurnRef& turn, qint64 lastMessage,
                   const QStringList& cited);
QList<protocol::Evidence> evidenceOf(Connection& db, const protocol::ReplyRef& reply);

/// Marks observations as local-only, and all that a model has said since it read one of them.
void keepLocal(Connection& db, QList<qint64> observations);

} // namespace cere::memory
