#include "broker/storage/schema.h"

#include "base/daemon.h"
#include "base/paths.h"

#include <QDeadlineTimer>
#include <QThread>

namespace cere {
namespace {

constexpr qint32 applicationId = 0x43455245; // "CERE"

// Add to the end. A script that has been released never changes.
constexpr std::array migrations{R"sql(
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    provider TEXT NOT NULL,
    project TEXT NOT NULL,
    model TEXT NOT NULL,
    effort TEXT NOT NULL,
    state TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    memo TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    role TEXT NOT NULL,
    state TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    detail TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX messages_by_conversation ON messages (conversation, id);
CREATE INDEX messages_unfinished ON messages (id) WHERE state = 'working';

-- A reply is saved in pieces while it streams, so a save costs the same however long the reply is.
CREATE TABLE message_pieces (
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    start INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (message, start)
) STRICT;

CREATE TABLE drafts (conversation TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;

CREATE TABLE unconfirmed_stops (stopped_at INTEGER NOT NULL) STRICT;
)sql",
                                R"sql(
ALTER TABLE conversations ADD COLUMN read_only INTEGER NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN tools INTEGER NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN parent TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN input_tokens INTEGER NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN output_tokens INTEGER NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN context_tokens INTEGER NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN context_limit INTEGER NOT NULL DEFAULT 0;

-- A plain model's tool calls, results and signed reasoning, for its later requests.
CREATE TABLE rounds (
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    position INTEGER NOT NULL,
    through INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (conversation, turn, position)
) STRICT;

-- Rounds repeat the transcript's words, so they must not outlast a scrubbing of it.
CREATE TRIGGER rounds_follow_scrubbing AFTER UPDATE OF text, detail ON messages
WHEN old.state <> 'working' AND (old.text <> new.text OR old.detail <> new.detail)
BEGIN
    DELETE FROM rounds WHERE conversation = new.conversation;
END;
)sql"};

} // namespace

Result<std::unique_ptr<sql::Database>> openState(const QString& directory) {
    if (const auto made = paths::makePrivateDirectory(directory); !made)
        return fail(made.error());
    // A broker that is exiting may let go of its runtime folder a moment before this one.
    auto locked = lockForLife(directory);
    for (const QDeadlineTimer deadline{500ms}; locked && !*locked && !deadline.hasExpired();
         QThread::msleep(5))
        locked = lockForLife(directory);
    if (!locked)
        return fail(locked.error());
    if (!*locked) {
        return fail(ErrorCode::Conflict,
                    u"A Cere with another runtime folder is using %1. Quit it, or choose "
                    "another folder with CERE_STATE_DIR."_s.arg(directory));
    }
    return sql::Database::open(directory + "/cere.sqlite"_L1,
                               {.applicationId = applicationId, .migrations = migrations});
}

} // namespace cere
