#include "broker/memory/store/tables.h"

#include <QRandomGenerator>
#include <QUuid>

namespace cere::memory {
namespace {

// Add to the end. A script that has been released never changes, and neither do the numbers of the
// enumerators that it stores.
constexpr std::array scripts{R"sql(
CREATE TABLE scopes (id INTEGER PRIMARY KEY, uuid TEXT NOT NULL, project TEXT NOT NULL UNIQUE) STRICT;

CREATE TABLE commits (revision INTEGER PRIMARY KEY, time INTEGER NOT NULL, kind TEXT NOT NULL) STRICT;

CREATE TABLE episodes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scope INTEGER NOT NULL REFERENCES scopes,
    conversation TEXT UNIQUE,
    folder TEXT NOT NULL DEFAULT '',
    branch TEXT NOT NULL DEFAULT '',
    -- Its model has read something local-only, so whatever it says from then on is too.
    read_local INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE observations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE,
    scope INTEGER NOT NULL REFERENCES scopes,
    episode INTEGER NOT NULL REFERENCES episodes,
    revision INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    role INTEGER NOT NULL,
    local_only INTEGER NOT NULL,
    time INTEGER NOT NULL,
    turn INTEGER NOT NULL, -- The user's message that began it; 0 outside a conversation.
    message INTEGER NOT NULL,
    source TEXT NOT NULL,
    speaker TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX observations_by_scope ON observations (scope);
CREATE INDEX observations_by_episode ON observations (episode);
CREATE INDEX observations_by_source ON observations (scope, source);
CREATE INDEX observations_noted ON observations (scope) WHERE kind = 0;

CREATE TABLE entities (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE,
    scope INTEGER NOT NULL REFERENCES scopes,
    type INTEGER NOT NULL,
    alias TEXT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (scope, alias, type)
) STRICT;

CREATE TABLE claims (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE,
    scope INTEGER NOT NULL REFERENCES scopes,
    subject INTEGER NOT NULL REFERENCES entities,
    predicate INTEGER NOT NULL,
    object INTEGER REFERENCES entities,
    literal TEXT NOT NULL,
    negated INTEGER NOT NULL,
    vague_date TEXT NOT NULL,
    replaces TEXT NOT NULL
) STRICT;
CREATE INDEX claims_by_scope ON claims (scope);
CREATE INDEX claims_by_subject ON claims (subject, predicate);
CREATE INDEX claims_by_object ON claims (object);

-- A claim on both clocks. Only known_to ever changes, and only once.
CREATE TABLE assertions (
    id INTEGER PRIMARY KEY,
    claim INTEGER NOT NULL REFERENCES claims ON DELETE CASCADE,
    standing INTEGER NOT NULL,
    valid_from INTEGER NOT NULL,
    valid_to INTEGER NOT NULL CHECK (valid_to > valid_from),
    known_from INTEGER NOT NULL,
    known_to INTEGER NOT NULL
) STRICT;
CREATE INDEX assertions_by_claim ON assertions (claim);

-- The quotation is these bytes of the observation, so the two cannot differ.
CREATE TABLE witnesses (
    claim INTEGER NOT NULL REFERENCES claims ON DELETE CASCADE,
    observation INTEGER NOT NULL REFERENCES observations ON DELETE CASCADE,
    start INTEGER NOT NULL,
    length INTEGER NOT NULL CHECK (length > 0),
    known_from INTEGER NOT NULL,
    PRIMARY KEY (claim, observation)
) STRICT, WITHOUT ROWID;
CREATE INDEX witnesses_by_observation ON witnesses (observation);

CREATE TABLE identities (
    id INTEGER PRIMARY KEY,
    uuid TEXT NOT NULL UNIQUE,
    scope INTEGER NOT NULL REFERENCES scopes,
    first INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    second INTEGER NOT NULL REFERENCES entities ON DELETE CASCADE,
    sameness INTEGER NOT NULL,
    made INTEGER NOT NULL,
    reverted INTEGER NOT NULL
) STRICT;

-- All vectors are of this one model. Its yardsticks are the vectors of a few fixed sentences, end to end.
CREATE TABLE embedder (digest TEXT NOT NULL, dimensions INTEGER NOT NULL, yardsticks BLOB NOT NULL) STRICT;
CREATE TABLE vectors (
    observation INTEGER PRIMARY KEY REFERENCES observations ON DELETE CASCADE,
    packed BLOB NOT NULL
) STRICT;

-- The last observation that the embedder and the extractor have each dealt with.
CREATE TABLE cursors (reader TEXT PRIMARY KEY, position INTEGER NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE supplies (
    conversation TEXT NOT NULL,
    turn INTEGER NOT NULL,
    evidence TEXT NOT NULL,
    last_message INTEGER, -- Null while the turn runs.
    supplied INTEGER NOT NULL,
    cited INTEGER NOT NULL,
    reason TEXT NOT NULL,
    UNIQUE (conversation, turn, evidence)
) STRICT;
CREATE INDEX supplies_by_evidence ON supplies (evidence);

CREATE TABLE erasures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE,
    time INTEGER NOT NULL,
    expired INTEGER NOT NULL,
    records INTEGER NOT NULL,
    scrubbed INTEGER NOT NULL,
    purged INTEGER NOT NULL,
    ids TEXT NOT NULL
) STRICT;

-- What was erased, until the chat history has been scrubbed of it. Nothing else reads this.
CREATE TABLE remnants (
    erasure INTEGER NOT NULL REFERENCES erasures,
    project TEXT NOT NULL,
    evidence TEXT NOT NULL,
    message INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;

CREATE TABLE projections (
    generation TEXT PRIMARY KEY,
    backend TEXT NOT NULL,
    address TEXT NOT NULL,
    position INTEGER NOT NULL,
    erased_through INTEGER NOT NULL,
    serving INTEGER NOT NULL,
    superseded INTEGER NOT NULL
) STRICT;
)sql"};

} // namespace

std::span<const char* const> migrations() {
    return scripts;
}

QString newUuid() {
    // Securely seeded, and unlike QUuid::createUuid() it makes no system call for each row of an import.
    std::array<quint32, 4> words{};
    QRandomGenerator::global()->fillRange(words.data(), words.size());
    auto uuid = QUuid::fromRfc4122(QByteArrayView{reinterpret_cast<const char*>(words.data()), sizeof words});
    uuid.data3 = (uuid.data3 & 0x0FFF) | 0x4000;
    uuid.data4[0] = (uuid.data4[0] & 0x3F) | 0x80;
    return uuid.toString(QUuid::WithoutBraces);
}

qint64 now() {
    return QDateTime::currentMSecsSinceEpoch();
}

QString asJson(const QList<qint64>& rows) {
    return QString::fromUtf8(json::serialise(json::write(rows)));
}

QString asJson(const QStringList& texts) {
    return QString::fromUtf8(json::serialise(json::write(texts)));
}

QList<qint64> integers(Connection& db, const char* sql, std::initializer_list<sql::Value> values) {
    return db.select(sql, values, [](const Row& row) { return row.integer(0); });
}

QStringList texts(Connection& db, const char* sql, std::initializer_list<sql::Value> values) {
    return db.select(sql, values, [](const Row& row) { return row.text(0); });
}

qint64 findScope(Connection& db, const QString& project) {
    return db.integer("SELECT id FROM scopes WHERE project = ?", {project});
}

qint64 latestRevision(Connection& db) {
    return db.integer("SELECT max(revision) FROM commits");
}

qint64 Change::scope(const QString& project) const {
    const auto found = findScope(db, project);
    return found != 0 ? found
                      : db.integer("INSERT INTO scopes (uuid, project) VALUES (?, ?) RETURNING id",
                                   {newUuid(), project});
}

Result<void> commit(Connection& db, const char* kind, const std::function<Result<void>(const Change&)>& job) {
    Result<void> outcome;
    db.transact([&] {
        db.execute("SAVEPOINT change");
        const auto revision = db.integer("INSERT INTO commits (time, kind) VALUES (?, ?) RETURNING revision",
                                         {now(), QString::fromLatin1(kind)});
        outcome = job({.db = db, .revision = revision});
        if (!outcome)
            db.execute("ROLLBACK TO change");
    });
    const auto error = db.takeError();
    return error ? fail(*error) : outcome;
}

} // namespace cere::memory
