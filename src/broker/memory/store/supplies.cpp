#include "broker/memory/store/supplies.h"

#include "broker/memory/store/facts.h"
#include "broker/memory/store/observations.h"

namespace cere::memory {

Result<void> recordSupply(Connection& db, const QString& project, const TurnRef& turn,
                          const QList<protocol::MemoryItem>& items) {
    if (items.isEmpty() || turn.conversation.isEmpty())
        return {};
    return commit(db, "supply", [&](const Change& change) -> Result<void> {
        for (const auto& item : items) {
            db.execute("INSERT OR IGNORE INTO supplies VALUES (?, ?, ?, NULL, 1, 0, ?)",
                       {turn.conversation, turn.message, item.id, item.reason});
        }
        if (std::ranges::any_of(items, &protocol::MemoryItem::localOnly)) {
            db.execute("UPDATE episodes SET read_local = 1 WHERE id = ?",
                       {episodeFor(change, change.scope(project), turn.conversation)});
        }
        return {};
    });
}

void recordTurnEnd(Connection& db, const QString& project, const TurnRef& turn, qint64 lastMessage,
                   const QStringList& cited) {
    const auto scope = findScope(db, project);
    db.transact([&] {
        for (const auto& id : cited) {
            db.execute("INSERT INTO supplies SELECT ?1, ?2, ?3, NULL, 0, 1, '' "
                       "WHERE ?4 IN (SELECT scope FROM observations WHERE uuid = ?3 "
                       "  UNION ALL SELECT scope FROM claims WHERE uuid = ?3) "
                       "ON CONFLICT DO UPDATE SET cited = 1",
                       {turn.conversation, turn.message, id, scope});
        }
        // An earlier turn is still open only if Cere was killed during it.
        db.execute("UPDATE supplies SET last_message = iif(turn = ?2, ?3, ?2 - 1) "
                   "WHERE conversation = ?1 AND turn <= ?2 AND last_message IS NULL",
                   {turn.conversation, turn.message, lastMessage});
    });
}

QList<protocol::Evidence> evidenceOf(Connection& db, const protocol::ReplyRef& reply) {
    QList<protocol::Evidence> all;
    db.visit("SELECT (SELECT id FROM observations WHERE uuid = evidence), "
             "  (SELECT id FROM claims WHERE uuid = evidence), supplied, cited, reason FROM supplies "
             "WHERE conversation = ?1 AND iif(?2 = 0, "
             "  turn = (SELECT max(turn) FROM supplies WHERE conversation = ?1), "
             "  turn <= ?2 AND ?2 <= ifnull(last_message, ?2)) ORDER BY cited DESC, rowid",
             {reply.conversation, reply.message}, [&](const Row& row) {
                 if (auto item = row.integer(0) != 0 ? readObservation(db, row.integer(0))
                                                     : readClaim(db, row.integer(1))) {
                     item->reason = row.text(4);
                     all.append(
                         {.item = *item, .supplied = row.integer(2) != 0, .cited = row.integer(3) != 0});
                 }
                 return true;
             });
    return all;
}

void keepLocal(Connection& db, QList<qint64> observations) {
    while (!observations.isEmpty()) {
        const auto rows = asJson(observations);
        db.execute("UPDATE observations SET local_only = 1 WHERE id IN (SELECT value FROM json_each(?))",
                   {rows});
        // A conversation reads its own passages too, as its history.
        const auto readers = db.select(
            "WITH kept AS (SELECT * FROM observations WHERE id IN (SELECT value FROM json_each(?))) "
            "SELECT conversation, turn, (SELECT scope FROM kept) FROM supplies WHERE evidence IN (SELECT "
            "uuid FROM kept UNION ALL "
            "  SELECT c.uuid FROM kept JOIN witnesses ON observation = kept.id JOIN claims c ON c.id = "
            "claim) "
            "UNION SELECT source, turn, scope FROM kept WHERE turn != 0",
            {rows}, [](const Row& row) { return std::tuple{row.text(0), row.integer(1), row.integer(2)}; });
        observations.clear();
        for (const auto& [conversation, turn, scope] : readers) {
            db.execute("INSERT INTO episodes (scope, conversation, read_local) VALUES (?, ?, 1) "
                       "ON CONFLICT DO UPDATE SET read_local = 1",
                       {scope, conversation});
            observations +=
                integers(db,
                         "SELECT id FROM observations WHERE scope = ? AND source = ? AND turn >= ? "
                         "AND role != ? AND NOT local_only",
                         {scope, conversation, turn, stored(protocol::SourceRole::User)});
        }
    }
}

} // namespace cere::memory
