#include "broker/conversations/rounds.h"

namespace cere {

Task<Result<void>> Rounds::keep(protocol::Conversation conversation, qint64 position, KeptRound round) {
    if (conversation.temporary) {
        m_temporary[conversation.id].insert({round.turn, position}, round);
        co_return {};
    }
    co_return co_await m_autosave.saveNow(
        [id = conversation.id, position, round](sql::Connection& connection) {
            connection.execute(
                "REPLACE INTO rounds VALUES (?, ?, ?, ?, ?)",
                {id, round.turn, position, round.through, QString::fromUtf8(json::serialise(round.body))});
        });
}

Task<Result<QList<KeptRound>>> Rounds::between(protocol::Conversation conversation, qint64 first,
                                               qint64 last) {
    if (conversation.temporary) {
        auto kept = m_temporary.value(conversation.id).values();
        kept.removeIf([=](const KeptRound& round) { return round.turn < first || round.turn > last; });
        co_return kept;
    }
    co_return co_await m_database.run([id = conversation.id, first, last](sql::Connection& connection) {
        return connection.select("SELECT turn, through, body FROM rounds WHERE conversation = ?"
                                 " AND turn BETWEEN ? AND ? ORDER BY turn, position",
                                 {id, first, last}, [](const sql::Row& row) {
                                     return KeptRound{.turn = row.integer(0),
                                                      .through = row.integer(1),
                                                      .body = QJsonDocument::fromJson(row.bytes(2)).object()};
                                 });
    });
}

} // namespace cere
