#pragma once

#include "broker/conversations/tables.h"
#include "broker/storage/autosave.h"
#include "protocol/library.h"

namespace cere {

class Conversations;

/// The messages of every conversation. Subscribers hear of a change at once; the disk follows, unless the
/// conversation is temporary.
class Transcripts : public QObject {
    Q_OBJECT
public:
    Transcripts(sql::Database& database, Autosave& autosave, const Conversations& conversations);

    Result<void> load();

    /// Gives `message` its id and time. It is not part of a transcript until it is added.
    protocol::Message stamp(protocol::Message message);
    /// A message that is `Working` stays open for `append()` and `end()`.
    void add(const protocol::Message& message);
    void append(qint64 id, const QString& text);
    /// Shows what an open message is doing. Only its final detail is stored.
    void progress(qint64 id, const QString& detail);
    void end(qint64 id, protocol::State state, const QString& detail);

    /// The page is exact at the moment that it is returned: no earlier event is missing from it, and no later
    /// one is in it.
    Task<Result<protocol::MessagePage>> page(QString conversation, std::optional<qint64> before,
                                             qint64 limit);
    Task<Result<protocol::MessagePage>> read(QString conversation, Stretch stretch);

    Task<Result<void>> bookmark(protocol::Bookmark bookmark);
    /// Lets `change` rewrite each message that is in memory: the open, the unsaved and the temporary ones.
    void rewriteLive(const std::function<void(protocol::Message&)>& change);

signals:
    void bookmarked(const cere::protocol::Bookmark& bookmark);
    void added(const cere::protocol::Message& message);
    void appended(const cere::protocol::TextAppended& piece);
    void progressed(const cere::protocol::MessageProgress& progress);
    void ended(const cere::protocol::MessageEnded& end);

private:
    /// A message that is open, or that the disk does not yet have whole.
    struct Live {
        protocol::Message message;
        qsizetype savedLength = -1;
        bool temporary = false;
    };

    Autosave::Changes unsavedChanges();
    void noteSaved(const protocol::Message& saved, qsizetype start);
    void overlayLive(protocol::MessagePage& page, const QString& conversation, const Stretch& stretch) const;

    sql::Database& m_database;
    Autosave& m_autosave;
    const Conversations& m_conversations;
    std::map<qint64, Live> m_live;
    qint64 m_lastId = 0;
};

} // namespace cere
