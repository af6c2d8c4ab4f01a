#pragma once

#include "protocol/rpc/declarations.h"

/// Project memory: passages, recall and forgetting. A `project` is a folder, or empty for plain chat. Times
/// are milliseconds since 1970.
namespace cere::protocol {

enum class MemoryKind { Note, Passage, Import, Fact };
BOOST_DESCRIBE_ENUM(MemoryKind, Note, Passage, Import, Fact)

/// Who said something, in rising order of authority.
enum class SourceRole { Assistant, Document, Tool, User };
BOOST_DESCRIBE_ENUM(SourceRole, Assistant, Document, Tool, User)

struct MemoryItem {
    QString id;
    QString source; ///< An imported row's own id, or the conversation that a passage is from.
    QString text;
    MemoryKind kind = MemoryKind::Note;
    SourceRole role = SourceRole::User;
    QString speaker;
    qint64 time = 0;
    QString folder; ///< Where a collector saw the work, within the project.
    QString branch;
    bool localOnly = false;
    bool disputed = false; ///< Another fact of equal authority contradicts it.
    bool outdated = false; ///< A fact that was drawn from it has been corrected.
    QString reason;        ///< Why it was recalled.
};
BOOST_DESCRIBE_STRUCT(MemoryItem, (),
                      (id, source, text, kind, role, speaker, time, folder, branch, localOnly, disputed,
                       outdated, reason))

inline constexpr int longestMemoryText = 100'000;

struct NoteParams {
    QString project;
    json::Text<1, longestMemoryText> text;
    std::optional<bool> localOnly;
};
BOOST_DESCRIBE_STRUCT(NoteParams, (), (project, text, localOnly))

struct MemoryFile {
    QString project;
    QString path;
    std::optional<bool> localOnly; ///< An import keeps every row local.
};
BOOST_DESCRIBE_STRUCT(MemoryFile, (), (project, path, localOnly))

struct MemoryCount {
    qint64 rows = 0;
    qint64 skipped = 0; ///< Imported rows that memory already had.
};
BOOST_DESCRIBE_STRUCT(MemoryCount, (), (rows, skipped))

struct RecallParams {
    QString project;
    json::Text<1, 2'000'000> text;
    std::optional<json::Int<1, 200>> limit;
};
BOOST_DESCRIBE_STRUCT(RecallParams, (), (project, text, limit))

struct Recollection {
    QList<MemoryItem> items;
    QStringList unavailable; ///< Each route that could not be used, with the cause.
    bool degraded = false;   ///< One of them has worked before.
    qint64 microseconds = 0; ///< Spent on searching and reading, without the query's embedding.
};
BOOST_DESCRIBE_STRUCT(Recollection, (), (items, unavailable, degraded, microseconds))

struct MemoryListParams {
    QString project;
    std::optional<MemoryKind> kind;
    std::optional<QString> before; ///< The id of the previous page's last item.
    std::optional<json::Int<1, 1000>> limit;
};
BOOST_DESCRIBE_STRUCT(MemoryListParams, (), (project, kind, before, limit))

struct MemoryPage {
    QList<MemoryItem> items; ///< Newest first.
    bool more = false;
};
BOOST_DESCRIBE_STRUCT(MemoryPage, (), (items, more))

struct MemoryTargets {
    QString project;
    /// Of records, imported rows or conversations.
    QStringList ids;
    std::optional<bool> all; ///< Everything in the project.
};
BOOST_DESCRIBE_STRUCT(MemoryTargets, (), (project, ids, all))

struct ForgetPreview {
    qint64 passages = 0;
    qint64 facts = 0;
    QList<MemoryItem> items; ///< The first hundred.
};
BOOST_DESCRIBE_STRUCT(ForgetPreview, (), (passages, facts, items))

/// Nothing of an erasure is recalled from the moment that it exists.
struct Erasure {
    QString id;
    qint64 time = 0;
    qint64 records = 0;
    bool expired = false;   ///< They grew too old, or their conversation was deleted.
    bool scrubbed = false;  ///< Its text is out of Cere's chat history.
    bool purged = false;    ///< Its text is out of Cere's files.
    QStringList waitingFor; ///< Projections that have not acknowledged it.
};
BOOST_DESCRIBE_STRUCT(Erasure, (), (id, time, records, expired, scrubbed, purged, waitingFor))

struct MemoryRef {
    QString id;
};
BOOST_DESCRIBE_STRUCT(MemoryRef, (), (id))

struct ProjectRef {
    QString project;
};
BOOST_DESCRIBE_STRUCT(ProjectRef, (), (project))

/// A model, a projection or the purge.
struct MemoryService {
    QString name;
    QString state; ///< In words.
    bool failing = false;
    qint64 pending = 0; ///< Records that it has yet to take.
};
BOOST_DESCRIBE_STRUCT(MemoryService, (), (name, state, failing, pending))

struct MemoryStatus {
    bool enabled = false;
    qint64 revision = 0;
    qint64 notes = 0;
    qint64 passages = 0;
    qint64 facts = 0;
    QList<MemoryService> services;
    QList<Erasure> erasures; ///< The latest, of every project.
    QStringList projects;    ///< Every project that has a memory.
};
BOOST_DESCRIBE_STRUCT(MemoryStatus, (),
                      (enabled, revision, notes, passages, facts, services, erasures, projects))

struct ReplyRef {
    QString conversation;
    qint64 message = 0; ///< For evidence, 0 is the latest turn that had any.
};
BOOST_DESCRIBE_STRUCT(ReplyRef, (), (conversation, message))

struct Evidence {
    MemoryItem item;
    bool supplied = false;
    bool cited = false;
};
BOOST_DESCRIBE_STRUCT(Evidence, (), (item, supplied, cited))

inline constexpr rpc::Method<NoteParams, MemoryItem> addNote{"memory.add",
                                                             "Saves a note in the user's words."};
inline constexpr rpc::Method<MemoryFile, MemoryCount> importMemory{
    "memory.import", "Takes in a JSON Lines file, whole or not at all. A large one takes a while."};
inline constexpr rpc::Method<MemoryFile, MemoryCount> exportMemory{
    "memory.export", "Writes a project's memory as a file that can be imported."};
inline constexpr rpc::Method<RecallParams, Recollection> recallMemory{
    "memory.recall", "Gives what memory has on a topic, best first, within 8 s."};
inline constexpr rpc::Method<MemoryListParams, MemoryPage> listMemory{
    "memory.list", "Gives a page of notes and passages, newest first."};
inline constexpr rpc::Method<MemoryTargets> keepMemoryLocal{
    "memory.keepLocal", "Keeps records, and what was derived from them, from every cloud destination."};
inline constexpr rpc::Method<MemoryTargets, ForgetPreview> previewForgetting{
    "memory.previewForget", "Gives what forgetting would remove."};
inline constexpr rpc::Method<MemoryTargets, Erasure> forgetMemory{
    "memory.forget", "Suppresses records for good, and begins to purge their text."};
inline constexpr rpc::Method<MemoryRef, Erasure> awaitPurge{"memory.awaitPurge",
                                                            "Answers once an erasure's text is purged."};
inline constexpr rpc::Method<ProjectRef, MemoryStatus> memoryStatus{
    "memory.status", "Gives counts, the state of models and projections, and the latest erasures."};
inline constexpr rpc::Method<rpc::Nothing> reindexMemory{
    "memory.reindex", "Rebuilds the index, the embeddings and the projections from the store."};
inline constexpr rpc::Method<ReplyRef, QList<Evidence>> replyEvidence{
    "memory.evidence", "Gives what was recalled for a message's turn and why, and what the reply cited."};

inline constexpr rpc::Event<rpc::Nothing> memoryChanged{"memory.changed",
                                                        "Memory's records or its status changed."};

} // namespace cere::protocol
