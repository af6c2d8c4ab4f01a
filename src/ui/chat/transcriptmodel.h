#pragma once

#include "ui/chat/transcriptrows.h"
#include "ui/link/brokerlink.h"

#include <QAbstractListModel>

namespace cere::ui {

/// The loaded part of one conversation, as rows. While a reply streams, only the rows that differ are
/// touched, and at most once a frame.
class TranscriptModel : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the chat session")
public:
    explicit TranscriptModel(BrokerLink& link);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QHash<int, QByteArray> roleNames() const override;

    /// Empty for none.
    void open(const QString& conversation);
    /// The text of the user's latest message.
    QString lastQuestion() const;

    Q_INVOKABLE void fetchEarlier();
    Q_INVOKABLE static void copyText(const QString& text);
    Q_INVOKABLE static void openLink(const QString& address);

signals:
    /// The newest page has been loaded.
    void opened();
    void failed(const QString& message);

private:
    void clear();
    void fetchNewest();
    void fetch(std::optional<qint64> before);
    void change(qint64 id, const std::function<void(protocol::Message&)>& change);
    void refreshStaleRows();
    void replaceRows(qint64 id, const QList<TranscriptRow>& rows);
    void insertAt(qsizetype position, const QList<TranscriptRow>& rows);

    BrokerLink& m_link;
    QString m_conversation;
    std::map<qint64, protocol::Message> m_messages;
    QList<TranscriptRow> m_rows;
    QSet<qint64> m_stale;
    QTimer m_refresh;
    quint64 m_generation = 0; ///< Tells a reply about this conversation from one about the last.
    bool m_loaded = false;
    bool m_hasEarlier = false;
};

} // namespace cere::ui
