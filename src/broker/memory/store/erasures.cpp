#include "broker/memory/store/erasures.h"

#include "base/text.h"
#include "broker/memory/search/passageindex.h"
#include "broker/memory/store/facts.h"
#include "broker/memory/store/observations.h"

namespace cere::memory {
namespace {

constexpr qsizetype mostPreviewed = 100;

QSet<qint64> asSet(const QList<qint64>& rows) {
    return {rows.begin(), rows.end()};
}

QStringList idsOf(Connection& db, const Records& records) {
    return texts(db,
                 "SELECT uuid FROM observations WHERE id IN (SELECT value FROM json_each(?)) UNION ALL "
                 "SELECT uuid FROM claims WHERE id IN (SELECT value FROM json_each(?))",
                 {asJson(records.observations.values()), asJson(records.claims.values())});
}

QSet<qint64> claimsLeftUnwitnessed(Connection& db, const QSet<qint64>& observations) {
    return asSet(integers(
        db,
        "WITH gone AS (SELECT value FROM json_each(?)) "
        "SELECT claim FROM witnesses WHERE claim IN (SELECT claim FROM witnesses WHERE observation IN gone) "
        "GROUP BY claim HAVING min(observation IN gone)",
        {asJson(observations.values())}));
}

QList<qint64> passagesCiting(Connection& db, const Records& records) {
    return integers(
        db,
        "SELECT o.id FROM supplies s JOIN episodes e USING (conversation) "
        "  JOIN observations o ON o.episode = e.id AND o.turn = s.turn "
        "WHERE evidence IN (SELECT value FROM json_each(?)) AND cited AND instr(lower(text), evidence)",
        {asJson(idsOf(db, records))});
}

/// Captured passages that contain the observation, and replies to it that repeat a word which nothing else
/// has.
QList<qint64> passagesRepeating(Connection& db, const PassageIndex& index, qint64 row,
                                const QSet<qint64>& going) {
    const auto source = db.text("SELECT text FROM observations WHERE id = ?", {row});
    const auto words = source.toStdString();
    QList<qint64> repeats;
    for (const auto other :
         source.size() < shortestCopy ? std::vector<qint64>{} : index.mightContain(words)) {
        if (!going.contains(other) &&
            db.integer("SELECT instr(text, ?) FROM observations WHERE id = ? AND kind = ?",
                       {source, other, stored(protocol::MemoryKind::Passage)}) != 0)
            repeats.append(other);
    }
    const auto replies = asSet(
        integers(db,
                 "WITH source AS (SELECT * FROM observations WHERE id = ?1), readers AS ("
                 "  SELECT conversation, s.turn FROM source JOIN supplies s ON evidence = uuid "
                 "  UNION SELECT source, turn FROM source WHERE role = ?2 AND turn != 0) "
                 "SELECT o.id FROM readers r JOIN observations o ON o.scope = (SELECT scope FROM source) "
                 "  AND o.source = r.conversation AND o.turn = r.turn WHERE o.role != ?2",
                 {row, stored(protocol::SourceRole::User)}));
    if (replies.isEmpty())
        return repeats;
    for (const auto& holders : index.holdersOfRareWords(words, replies.size() + 20)) {
        if (std::ranges::all_of(holders,
                                [&](qint64 each) { return going.contains(each) || replies.contains(each); }))
            repeats.append({holders.begin(), holders.end()});
    }
    return repeats;
}

Result<void> suppress(Connection& db, const Registry::Entry& entry, const Records& records) {
    return commit(db, "erasure", [&](const Change&) -> Result<void> {
        const auto gone = idsOf(db, records);
        auto all = entry.ids + gone;
        all.removeDuplicates();
        const auto erasure =
            db.integer("INSERT INTO erasures VALUES (NULL, ?1, ?2, ?3, ?4, ?3, 0, ?5) RETURNING id",
                       {entry.erasure, entry.time, stored(entry.expired), qint64{all.size()}, asJson(all)});
        const auto observations = asJson(records.observations.values());
        const auto claims = asJson(records.claims.values());
        if (!entry.expired) {
            db.execute("INSERT INTO remnants SELECT ?1, project, o.uuid, message, text FROM observations o "
                       "  JOIN scopes s ON s.id = scope WHERE o.id IN (SELECT value FROM json_each(?2)) "
                       "UNION ALL SELECT ?1, '', uuid, 0, '' FROM claims WHERE id IN (SELECT value FROM "
                       "json_each(?3))",
                       {erasure, observations, claims});
        }
        db.execute("DELETE FROM supplies WHERE evidence IN (SELECT value FROM json_each(?))", {asJson(gone)});
        // A reason holds words of the message that was asked.
        db.execute("UPDATE supplies SET reason = '' WHERE (conversation, turn) IN "
                   "(SELECT source, message FROM observations WHERE id IN (SELECT value FROM json_each(?)))",
                   {observations});
        const auto episodes = asJson(integers(
            db, "SELECT DISTINCT episode FROM observations WHERE id IN (SELECT value FROM json_each(?))",
            {observations}));
        db.execute("DELETE FROM claims WHERE id IN (SELECT value FROM json_each(?))", {claims});
        db.execute("DELETE FROM observations WHERE id IN (SELECT value FROM json_each(?))", {observations});
        db.execute("DELETE FROM entities WHERE id NOT IN (SELECT subject FROM claims UNION SELECT "
                   "ifnull(object, 0) FROM claims)");
        db.execute(
            "UPDATE episodes SET folder = '', branch = '' WHERE id IN (SELECT value FROM json_each(?)) "
            "AND NOT EXISTS (SELECT 1 FROM observations WHERE episode = episodes.id)",
            {episodes});
        db.execute("DELETE FROM episodes WHERE id IN (SELECT value FROM json_each(?)) AND NOT read_local "
                   "AND NOT EXISTS (SELECT 1 FROM observations WHERE episode = episodes.id)",
                   {episodes});
        return {};
    });
}

} // namespace

Result<Records> findTargets(Connection& db, const protocol::MemoryTargets& targets) {
    const auto scope = findScope(db, targets.project);
    Records records;
    if (targets.all.value_or(false))
        records.observations = asSet(integers(db, "SELECT id FROM observations WHERE scope = ?", {scope}));
    for (const auto& typed : targets.ids) {
        const auto id = text::normalisedId(typed);
        const auto claim = db.integer("SELECT id FROM claims WHERE uuid = ? AND scope = ?", {id, scope});
        const auto rows =
            integers(db,
                     "SELECT id FROM observations WHERE uuid = ?2 AND +scope = ?1 UNION ALL "
                     "SELECT id FROM observations WHERE scope = ?1 AND source = ?3 AND source != ''",
                     {scope, id, typed.trimmed()});
        if (claim == 0 && rows.isEmpty()) {
            return fail(ErrorCode::NotFound,
                        u"This project's memory has nothing with the id “%1”. "
                        "`cere memory recall` and `cere memory list` show ids."_s.arg(typed));
        }
        records.observations += asSet(rows);
        if (claim != 0)
            records.claims.insert(claim);
    }
    records.observations += asSet(
        integers(db, "SELECT observation FROM witnesses WHERE claim IN (SELECT value FROM json_each(?))",
                 {asJson(records.claims.values())}));
    if (records.observations.isEmpty())
        return fail(ErrorCode::NotFound, u"There is nothing of that in this project's memory."_s);
    return records;
}

Result<Records> withDependants(Connection& db, Records records, const PassageIndex* index,
                               QDeadlineTimer deadline) {
    for (auto fresh = records; !fresh.observations.isEmpty() || !fresh.claims.isEmpty();) {
        Records found{.observations = asSet(passagesCiting(db, fresh)),
                      .claims = claimsLeftUnwitnessed(db, records.observations)};
        for (const auto row : index != nullptr ? fresh.observations : QSet<qint64>{}) {
            if (deadline.hasExpired())
                return fail(ErrorCode::Timeout,
                            u"Working out what depends on that took too long. Forget less at once."_s);
            found.observations += asSet(passagesRepeating(db, *index, row, records.observations));
        }
        fresh = {.observations = found.observations - records.observations,
                 .claims = found.claims - records.claims};
        records.observations += fresh.observations;
        records.claims += fresh.claims;
    }
    return records;
}

protocol::ForgetPreview previewOf(Connection& db, const Records& records) {
    protocol::ForgetPreview preview{.passages = records.observations.size(), .facts = records.claims.size()};
    const auto add = [&](QList<qint64> rows, const auto& read) {
        std::ranges::sort(rows);
        for (const auto row : rows.mid(0, mostPreviewed - preview.items.size())) {
            if (const auto item = read(db, row))
                preview.items.append(*item);
        }
    };
    add(records.observations.values(), readObservation);
    add(records.claims.values(), readClaim);
    return preview;
}

Records expiredBefore(Connection& db, qint64 time) {
    Records records{.observations =
                        asSet(integers(db, "SELECT id FROM observations WHERE kind = ? AND time < ?",
                                       {stored(protocol::MemoryKind::Passage), time}))};
    for (const auto scope :
         records.observations.isEmpty() ? QList<qint64>{} : integers(db, "SELECT id FROM scopes")) {
        const FactView view{db, scope, latestRevision(db)};
        for (const auto& fact :
             view.about(integers(db, "SELECT subject FROM claims WHERE scope = ?", {scope}))) {
            if (fact.status == protocol::FactStatus::Candidate)
                continue;
            for (const auto row :
                 integers(db, "SELECT observation FROM witnesses WHERE claim = ?", {fact.claim}))
                records.observations.remove(row);
        }
    }
    records.claims = claimsLeftUnwitnessed(db, records.observations);
    return records;
}

Records capturedFrom(Connection& db, const QStringList& conversations) {
    const auto rows =
        asSet(integers(db,
                       "SELECT id FROM observations WHERE episode IN"
                       " (SELECT id FROM episodes WHERE conversation IN (SELECT value FROM json_each(?)))",
                       {QString::fromUtf8(json::serialise(QJsonArray::fromStringList(conversations)))}));
    return {.observations = rows, .claims = claimsLeftUnwitnessed(db, rows)};
}

Result<QString> erase(Connection& db, const Registry& registry, const Records& records, bool expired) {
    const Registry::Entry entry{
        .erasure = newUuid(), .time = now(), .expired = expired, .ids = idsOf(db, records)};
    if (const auto error = db.takeError())
        return fail(*error);
    registry.setPurgeDue(true);
    if (const auto listed = registry.append(entry); !listed)
        return fail(listed.error());
    const auto suppressed = suppress(db, entry, records);
    return suppressed ? Result<QString>{entry.erasure} : fail(suppressed.error());
}

Result<void> replay(Connection& db, const Registry& registry) {
    const auto entries = registry.read();
    if (!entries)
        return fail(entries.error());
    auto unlisted = texts(db, "SELECT uuid FROM erasures ORDER BY id");
    for (const auto& entry : *entries) {
        if (unlisted.removeOne(entry.erasure) ||
            db.integer("SELECT 1 FROM erasures WHERE uuid = ?", {entry.erasure}) != 0)
            continue;
        const auto ids = asJson(entry.ids);
        Records records{
            .observations = asSet(integers(
                db, "SELECT id FROM observations WHERE uuid IN (SELECT value FROM json_each(?))", {ids})),
            .claims = asSet(
                integers(db, "SELECT id FROM claims WHERE uuid IN (SELECT value FROM json_each(?))", {ids}))};
        if (entry.expired)
            records.claims += claimsLeftUnwitnessed(db, records.observations);
        else
            records = withDependants(db, records, nullptr).value_or(records);
        registry.setPurgeDue(true);
        if (const auto suppressed = suppress(db, entry, records); !suppressed)
            return suppressed;
    }
    for (const auto& id : std::as_const(unlisted)) {
        const auto listed = registry.append(
            {.erasure = id,
             .time = db.integer("SELECT time FROM erasures WHERE uuid = ?", {id}),
             .expired = db.integer("SELECT expired FROM erasures WHERE uuid = ?", {id}) != 0,
             .ids = texts(db, "SELECT value FROM erasures e, json_each(e.ids) WHERE uuid = ?", {id})});
        if (!listed)
            return listed;
    }
    return {};
}

PurgeWork pendingPurge(Connection& db) {
    return {.through = db.integer("SELECT max(id) FROM erasures WHERE NOT purged"),
            .remnants =
                db.select("SELECT project, evidence, message, text FROM remnants", {}, [](const Row& row) {
                    return Remnant{.project = row.text(0),
                                   .evidence = row.text(1),
                                   .message = row.integer(2),
                                   .text = row.text(3)};
                })};
}

Result<void> purge(Connection& db, const Registry& registry, qint64 through) {
    if (through != 0) {
        db.transact([&] {
            db.execute("DELETE FROM remnants WHERE erasure <= ?", {through});
            db.execute("UPDATE erasures SET scrubbed = 1 WHERE id <= ? AND NOT scrubbed", {through});
        });
        // Even with secure_delete, a page can keep a stale copy of a row that it once held.
        db.execute("VACUUM");
        if (db.integer("PRAGMA wal_checkpoint(TRUNCATE)") != 0)
            return fail(ErrorCode::Conflict,
                        u"Another program is reading %1. Close it, and the purge goes on."_s.arg(db.path()));
        db.execute("UPDATE erasures SET purged = 1 WHERE id <= ? AND NOT purged", {through});
    }
    const bool isDue = db.integer("SELECT 1 FROM erasures WHERE NOT purged") != 0;
    if (const auto error = db.takeError())
        return fail(*error);
    registry.setPurgeDue(isDue);
    return {};
}

QList<protocol::Erasure> listErasures(Connection& db, const QString& id) {
    return db.select("SELECT uuid, time, records, expired, scrubbed, purged, "
                     "  (SELECT group_concat(DISTINCT backend) FROM projections WHERE erased_through < e.id) "
                     "FROM erasures e WHERE ?1 IN ('', uuid) ORDER BY id DESC LIMIT 10",
                     {id}, [](const Row& row) {
                         return protocol::Erasure{.id = row.text(0),
                                                  .time = row.integer(1),
                                                  .records = row.integer(2),
                                                  .expired = row.integer(3) != 0,
                                                  .scrubbed = row.integer(4) != 0,
                                                  .purged = row.integer(5) != 0,
                                                  .waitingFor = row.text(6).split(u',', Qt::SkipEmptyParts)};
                     });
}

} // namespace cere::memory
