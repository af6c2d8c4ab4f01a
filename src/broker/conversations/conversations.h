#pragma once

#include "broker/conversations/tables.h"
#include "broker/storage/autosave.h"

namespace cere {

/// Every conversation's summary. They are held in memory, so the list and a state change never wait for the
/// disk.
class Conversations : public QObject {
    Q_OBJECT
public:
    Conversations(sql::Database& database, Autosave& autosave);

    Result<void> load();

    /// Finds a conversation by its id as typed.
    Result<ConversationRecord> find(const QString& id) const;
    protocol::ConversationPage page(const protocol::ListParams& params) const;
    /// Newest first, until `visit` returns false.
    void visit(const std::function<bool(const protocol::Conversation&)>& visit) const;
    bool isTemporary(const QString& id) const { return m_records.value(id).summary.temporary; }
    qint64 count() const { return m_records.size(); }

    /// Gives `summary` an id and keeps it.
    protocol::Conversation add(protocol::Conversation summary);
    /// Applies `change`, tells subscribers if they can see a difference, and saves soon.
    protocol::Conversation update(const QString& id, const std::function<void(ConversationRecord&)>& change);
    /// For `updatedAt`: the time, but always later than the last one.
    qint64 nextTimestamp();
    /// Everything about the conversation must have been saved.
    Task<Result<void>> remove(QString id);

signals:
    void changed(const cere::protocol::Conversation& conversation);
    void removed(const cere::protocol::ConversationRef& conversation);

private:
    void keep(const ConversationRecord& record);
    Autosave::Changes unsavedChanges();

    sql::Database& m_database;
    Autosave& m_autosave;
    QHash<QString, ConversationRecord> m_records;
    std::map<qint64, QString, std::greater<>> m_newestFirst;
    QHash<QString, quint64> m_unsaved; ///< The revision at which each last changed.
    quint64 m_revision = 0;
    qint64 m_lastTimestamp = 0;
};

} // namespace cere
