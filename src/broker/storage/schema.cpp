#include "broker/storage/schema.h"

#include "base/daemon.h"
#include "base/paths.h"
#include "broker/storage/profiles.h"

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
)sql",
                                R"sql(
ALTER TABLE conversations ADD COLUMN folder TEXT NOT NULL DEFAULT '';
ALTER TABLE conversations ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;
ALTER TABLE conversations ADD COLUMN unread INTEGER NOT NULL DEFAULT 0;
ALTER TABLE drafts ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE drafts ADD COLUMN earlier TEXT NOT NULL DEFAULT '[]';

CREATE TABLE folders (id TEXT PRIMARY KEY, name TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE bookmarks (message INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE) STRICT;

CREATE TABLE queued (
    id INTEGER PRIMARY KEY,
    conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    literal INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;

-- The holder is a message's id, minus a queued message's id, or 0 for the conversation's draft.
CREATE TABLE attachments (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    conversation TEXT NOT NULL,
    holder INTEGER NOT NULL,
    name TEXT NOT NULL,
    mime TEXT NOT NULL,
    size INTEGER NOT NULL,
    has_copy INTEGER NOT NULL DEFAULT 1
) STRICT;
CREATE INDEX attachments_by_holder ON attachments (conversation, holder);

-- Each row has a message's id and its distinct words. Triggers drop a row whose text changes, and note what
-- is yet to be indexed.
CREATE VIRTUAL TABLE search USING fts5 (words, tokenize = ascii, detail = none, columnsize = 0);
CREATE TABLE unindexed (message INTEGER PRIMARY KEY) STRICT;
INSERT INTO unindexed SELECT id FROM messages WHERE role IN ('user', 'assistant') AND state <> 'working';
CREATE TRIGGER search_follows_insert AFTER INSERT ON messages
WHEN new.role IN ('user', 'assistant') AND new.state <> 'working'
BEGIN
    INSERT INTO unindexed VALUES (new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER search_follows_update AFTER UPDATE OF text ON messages
WHEN new.role IN ('user', 'assistant') AND new.state <> 'working'
    AND (old.text <> new.text OR old.state = 'working')
BEGIN
    DELETE FROM search WHERE rowid = old.id;
    INSERT INTO unindexed VALUES (new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER search_follows_delete AFTER DELETE ON messages
BEGIN
    DELETE FROM search WHERE rowid = old.id;
    DELETE FROM unindexed WHERE message = old.id;
END;

-- Has a row from the moment that text is deleted until the files have been rewritten without it.
CREATE TABLE purges_due (id INTEGER PRIMARY KEY) STRICT;
)sql",
                                R"sql(
ALTER TABLE queued ADD COLUMN search_web INTEGER NOT NULL DEFAULT 0;
)sql",
                                R"sql(
CREATE TABLE grants (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    category TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    UNIQUE (project, category)
) STRICT, WITHOUT ROWID;

CREATE TABLE guest_projects (project TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE actions (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    conversation TEXT REFERENCES conversations ON DELETE CASCADE,
    provider TEXT NOT NULL,
    project TEXT NOT NULL,
    tool TEXT NOT NULL,
    summary TEXT NOT NULL,
    basis TEXT NOT NULL,
    state TEXT NOT NULL
) STRICT;

CREATE TABLE timers (
    id TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    seconds INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    conversation TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- `reviewed` is the fingerprint that the script had when the user saved it.
CREATE TABLE scripts (key TEXT PRIMARY KEY, definition TEXT NOT NULL, reviewed TEXT NOT NULL) STRICT;
)sql",
                                R"sql(
ALTER TABLE timers ADD COLUMN paused_with INTEGER NOT NULL DEFAULT 0;
ALTER TABLE timers ADD COLUMN repeats INTEGER NOT NULL DEFAULT 0;

CREATE TABLE notes (
    id TEXT PRIMARY KEY,
    task INTEGER NOT NULL,
    done INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;

-- `timers` are those that its latest run started.
CREATE TABLE routines (key TEXT PRIMARY KEY, name TEXT NOT NULL, steps TEXT NOT NULL, timers TEXT NOT NULL) STRICT;

-- The settings that the present profile has changed: what they were, and what it made them.
CREATE TABLE profile_changes (
    key TEXT PRIMARY KEY,
    profile TEXT NOT NULL,
    earlier INTEGER NOT NULL,
    applied INTEGER NOT NULL
) STRICT;

CREATE TABLE capsules (
    project TEXT NOT NULL,
    revision INTEGER NOT NULL,
    goal TEXT NOT NULL,
    decisions TEXT NOT NULL,
    constraints TEXT NOT NULL,
    next_steps TEXT NOT NULL,
    PRIMARY KEY (project, revision)
) STRICT;

-- The latest run of each saved script against the turn that the message `turn` began.
CREATE TABLE checks (
    turn INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    script TEXT NOT NULL,
    exit_code INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    PRIMARY KEY (turn, script)
) STRICT;

-- Ids alone, so that a deletion reaches the profiles that restores have kept.
CREATE TABLE deleted_conversations (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE TRIGGER kept_profiles_follow_delete AFTER DELETE ON conversations
BEGIN
    INSERT INTO deleted_conversations VALUES (old.id) ON CONFLICT DO NOTHING;
END;
)sql",
                                R"sql(
-- `key` is a public key, and `grants` a JSON list.
CREATE TABLE phones (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    grants TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- A command is written here before it runs, so that it never runs twice.
CREATE TABLE phone_commands (
    id INTEGER PRIMARY KEY,
    phone TEXT NOT NULL REFERENCES phones ON DELETE CASCADE,
    command TEXT NOT NULL,
    at INTEGER NOT NULL,
    method TEXT NOT NULL,
    project TEXT NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (phone, command)
) STRICT;
)sql"};

} // namespace

sql::Schema stateSchema() {
    return {.applicationId = applicationId, .migrations = migrations};
}

Result<void> claimState(const QString& directory) {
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
    profiles::sweepScratch(directory);
    return profiles::finishSwap(directory);
}

Result<std::unique_ptr<sql::Database>> openState(const QString& directory) {
    if (const auto claimed = claimState(directory); !claimed)
        return fail(claimed.error());
    return sql::Database::open(directory + "/cere.sqlite"_L1, stateSchema());
}

} // namespace cere
