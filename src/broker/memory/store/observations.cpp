#include "broker/memory/store/observations.h"

#include "base/text.h"
#include "protocol/citations.h"

#include <QRegularExpression>

namespace cere::memory {
namespace {

using protocol::MemoryKind;
using protocol::SourceRole;

constexpr qsizetype passageLength = 1200;
/// Beyond this, a message is a pasted file or a log.
constexpr qsizetype mostPassages = 100;

bool holdsCredential(const QString& text) {
    static const QRegularExpression form{
        uR"(-----BEGIN [A-Z ]*PRIVATE KEY-----|://[^\s/:@]+:[^\s/@]+@|\b(?:(?:sk-|[sr]k_live_|gh[pousr]_|)"
        uR"(github_pat_|glpat-|xox[a-z]-|hf_|pypi-|AIza)[\w-]{20,}|A[KS]IA[A-Z0-9]{16}|eyJ[\w-]++\.[\w-]++\.))"_s};
    return form.match(text::wellFormed(text)).hasMatch();
}

bool hasReadLocal(Connection& db, const QString& conversation) {
    return db.integer("SELECT read_local FROM episodes WHERE conversation = ?", {conversation}) != 0;
}

qsizetype passageEnd(QStringView text) {
    if (text.size() <= passageLength)
        return text.size();
    for (const auto& boundary : {u"\n\n"_s, u"\n"_s, u". "_s, u"。"_s, u" "_s}) {
        if (const auto at = text.first(passageLength).lastIndexOf(boundary); at > passageLength / 3)
            return at + boundary.size();
    }
    return text[passageLength].isLowSurrogate() ? passageLength - 1 : passageLength;
}

} // namespace

qint64 episodeFor(const Change& change, qint64 scope, const QString& conversation) {
    if (conversation.isEmpty()) {
        change.db.execute("INSERT INTO episodes (scope) VALUES (?)", {scope});
        return change.db.integer("SELECT last_insert_rowid()");
    }
    change.db.execute("INSERT OR IGNORE INTO episodes (scope, conversation) VALUES (?, ?)",
                      {scope, conversation});
    return change.db.integer("SELECT id FROM episodes WHERE conversation = ?", {conversation});
}

qint64 observe(const Change& change, qint64 scope, qint64 episode, const Observation& observation) {
    const bool isLocal = observation.localOnly || holdsCredential(observation.text);
    change.db.execute("INSERT INTO observations VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                      {newUuid(), scope, episode, change.revision, stored(observation.kind),
                       stored(observation.role), stored(isLocal), observation.time, observation.turn,
                       observation.message, observation.source, observation.speaker, observation.text});
    return change.db.integer("SELECT last_insert_rowid()");
}

Result<protocol::MemoryItem> saveNote(Connection& db, const QString& project, Observation note) {
    note.text = note.text.trimmed();
    note.time = now();
    if (note.text.isEmpty())
        return fail(ErrorCode::InvalidParams, u"The note is empty."_s);
    return change(db, "note", [&](const Change& change) -> Result<protocol::MemoryItem> {
        const auto scope = change.scope(project);
        note.localOnly |= hasReadLocal(db, note.source);
        const auto row = observe(change, scope, episodeFor(change, scope), note);
        return readObservation(db, row).value_or(protocol::MemoryItem{});
    });
}

Result<void> capture(Connection& db, const QString& project, const QString& conversation,
                     const QList<Observation>& messages) {
    return commit(db, "capture", [&](const Change& change) -> Result<void> {
        const auto scope = change.scope(project);
        const auto episode = episodeFor(change, scope, conversation);
        for (auto passage : messages) {
            if (db.integer("SELECT 1 FROM observations WHERE episode = ? AND message = ?",
                           {episode, passage.message}) != 0)
                continue;
            passage.kind = MemoryKind::Passage;
            passage.source = conversation;
            // A key can run over several passages.
            passage.localOnly |= holdsCredential(passage.text) ||
                                 (passage.role != SourceRole::User && hasReadLocal(db, conversation));
            for (const auto& piece : splitIntoPassages(std::exchange(passage.text, {}))) {
                passage.text = piece;
                observe(change, scope, episode, passage);
            }
        }
        return {};
    });
}

void notePlace(Connection& db, const QString& conversation, const Place& place) {
    db.execute("UPDATE episodes SET folder = ?, branch = ? WHERE conversation = ?",
               {place.folder, place.branch, conversation});
}

QStringList splitIntoPassages(QStringView text) {
    QStringList passages;
    while (!text.isEmpty() && passages.size() < mostPassages) {
        const auto end = passageEnd(text);
        if (!text::isBlank(text.first(end)))
            passages.append(text.first(end).trimmed().toString());
        text = text.sliced(end);
    }
    return passages;
}

qint64 findObservation(Connection& db, qint64 scope, const QString& id) {
    return db.integer("SELECT id FROM observations WHERE uuid = ? AND scope = ?",
                      {text::normalisedId(id), scope});
}

std::optional<protocol::MemoryItem> readObservation(Connection& db, qint64 row) {
    std::optional<protocol::MemoryItem> item;
    db.visit("SELECT uuid, source, text, kind, role, speaker, time, folder, branch, local_only "
             "FROM observations o JOIN episodes e ON e.id = o.episode WHERE o.id = ?",
             {row}, [&](const Row& found) {
                 const auto kind = static_cast<MemoryKind>(found.integer(3));
                 item = {.id = found.text(0),
                         .source = found.text(1),
                         .text =
                             kind == MemoryKind::Passage ? citations::hidden(found.text(2)) : found.text(2),
                         .kind = kind,
                         .role = static_cast<SourceRole>(found.integer(4)),
                         .speaker = found.text(5),
                         .time = found.integer(6),
                         .folder = found.text(7),
                         .branch = found.text(8),
                         .localOnly = found.integer(9) != 0};
                 return false;
             });
    return item;
}

protocol::MemoryPage listObservations(Connection& db, const protocol::MemoryListParams& params) {
    const auto scope = findScope(db, params.project);
    const auto before = params.before ? findObservation(db, scope, *params.before) : evermore;
    const auto limit = params.limit ? params.limit->value : 50;
    const auto rows =
        params.kind == MemoryKind::Note
            ? integers(db,
                       "SELECT id FROM observations INDEXED BY observations_noted "
                       "WHERE scope = ? AND kind = 0 AND id < ? ORDER BY id DESC LIMIT ?",
                       {scope, before, limit + 1})
            : integers(db,
                       "SELECT id FROM observations INDEXED BY observations_by_scope "
                       "WHERE scope = ?1 AND id < ?2 AND ?4 IN (-1, kind) ORDER BY id DESC LIMIT ?3",
                       {scope, before, limit + 1, params.kind ? stored(*params.kind) : -1});
    protocol::MemoryPage page{.more = rows.size() > limit};
    for (const auto row : rows.mid(0, limit)) {
        if (const auto item = readObservation(db, row))
            page.items.append(*item);
    }
    return page;
}

} // namespace cere::memory
