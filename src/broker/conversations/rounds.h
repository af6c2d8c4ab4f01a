#pragma once

#include "broker/providers/turnsink.h"
#include "broker/storage/autosave.h"

namespace cere {

/// The rounds of plain models. Those of a temporary conversation stay in memory.
class Rounds {
public:
    Rounds(sql::Database& database, Autosave& autosave) : m_database(database), m_autosave(autosave) {}

    Task<Result<void>> keep(protocol::Conversation conversation, qint64 position, KeptRound round);
    /// Those of the turns from `first` to `last`, oldest first.
    Task<Result<QList<KeptRound>>> between(protocol::Conversation conversation, qint64 first, qint64 last);
    void forget(const protocol::ConversationRef& ref) { m_temporary.remove(ref.conversation); }

private:
    sql::Database& m_database;
    Autosave& m_autosave;
    QHash<QString, QMap<std::pair<qint64, qint64>, KeptRound>> m_temporary;
};

} // namespace cere
