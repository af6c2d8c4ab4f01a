#include "broker/memory/store/vectors.h"

#include "protocol/citations.h"

namespace cere::memory {
namespace {

/// Small models read no further than this.
constexpr qsizetype embeddedLength = 2000;

} // namespace

QString embedderDigest(Connection& db) {
    return db.text("SELECT digest FROM embedder");
}

void dropVectors(Connection& db) {
    db.executeScript(
        "DELETE FROM embedder; DELETE FROM vectors; DELETE FROM cursors WHERE reader = 'embedder';"
        "UPDATE projections SET superseded = 1 WHERE backend = 'Qdrant'");
}

void adoptEmbedder(Connection& db, const QString& digest, const std::vector<Vector>& yardsticks) {
    QByteArray packed;
    for (const auto& vector : yardsticks)
        packed += packVector(vector);
    db.transact([&] {
        dropVectors(db);
        db.execute("INSERT INTO embedder VALUES (?, ?, ?)",
                   {digest, qint64{std::ssize(yardsticks.front())}, packed});
        db.execute("INSERT INTO cursors VALUES ('embedder', 0)");
    });
}

QStringList yardstickSentences() {
    return u"The meeting was moved to the afternoon.|Thanks, that looks right to me.|Can you explain this "
           "function?|I renamed the variable and fixed the typo.|The button is too small on a phone.|We "
           "should "
           "write more tests for this.|The request failed with a timeout.|She reviewed the pull request.|The "
           "cache is cleared every hour.|Our customers asked for a dark theme.|It rained for most of the "
           "weekend.|I will be away until Monday.|The compiler warns about an unused import.|Add a short "
           "section "
           "to the documentation.|The budget for next year is not settled.|This loop allocates too much "
           "memory.|He cooked soup for dinner.|The font should be a little larger.|We agreed to keep the old "
           "name.|Sort the list by date, newest first.|The train leaves at half past eight.|That library has "
           "not "
           "been updated in years.|Please translate the menu into French.|Nobody knows why it crashed.|The "
           "children played in the garden.|A new colleague joins the team soon.|The parser skips empty "
           "lines.|My keyboard has stopped working.|What is the square root of two?|Resize the pictures "
           "before "
           "you upload them.|The concert was sold out.|Let me look at it again tomorrow."_s.split(u'|');
}

std::vector<Vector> yardsticks(Connection& db) {
    std::vector<Vector> vectors;
    db.visit("SELECT dimensions, yardsticks FROM embedder WHERE dimensions > 0", {}, [&](const Row& row) {
        const auto packed = row.bytes(1);
        for (qsizetype at = 0, step = row.integer(0); at + step <= packed.size(); at += step)
            vectors.push_back(unpackVector(QByteArrayView{packed}.sliced(at, step)));
        return false;
    });
    return vectors;
}

Unembedded nextToEmbed(Connection& db, qint64 count, bool includesLocal) {
    Unembedded next;
    db.visit("SELECT id, iif(kind = ? AND speaker != '', speaker || ': ', '') || text FROM observations "
             "WHERE id > ifnull((SELECT position FROM cursors WHERE reader = 'embedder'), 0) "
             "AND (? OR NOT local_only) ORDER BY id LIMIT ?",
             {stored(protocol::MemoryKind::Import), stored(includesLocal), count}, [&](const Row& row) {
                 next.rows.append(row.integer(0));
                 next.texts.append(citations::hidden(row.text(1)).left(embeddedLength));
                 return true;
             });
    return next;
}

qint64 countToEmbed(Connection& db, bool includesLocal) {
    return db.integer("SELECT count(*) FROM observations WHERE (? OR NOT local_only) "
                      "AND id > ifnull((SELECT position FROM cursors WHERE reader = 'embedder'), 0)",
                      {stored(includesLocal)});
}

void storeVectors(Connection& db, const QString& digest, const QList<qint64>& rows,
                  const std::vector<Vector>& vectors) {
    if (embedderDigest(db) != digest)
        return;
    db.transact([&] {
        for (qsizetype at = 0; at < std::ssize(vectors); ++at) {
            db.execute("INSERT OR IGNORE INTO vectors SELECT id, ?2 FROM observations "
                       "WHERE id = ?1 AND length(?2) = (SELECT dimensions FROM embedder)",
                       {rows[at], packVector(vectors[at])});
        }
        db.execute("UPDATE cursors SET position = ? WHERE reader = 'embedder'", {rows.last()});
    });
}

} // namespace cere::memory
