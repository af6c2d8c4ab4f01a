#pragma once

#include "protocol/library.h"
#include "ui/link/conversationstore.h"
#include "ui/link/dialogs.h"

namespace cere::ui {

/// The list of conversations, with its folder and filters. It holds rows only while a window shows it, and
/// fetches them a page at a time.
class Browser : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(cere::ui::RowModel* rows READ rows CONSTANT)
    Q_PROPERTY(QString scopeName READ scopeName NOTIFY changed)
    /// The filters that are on, in words. Empty if none is.
    Q_PROPERTY(QString filters READ filters NOTIFY changed)
    Q_PROPERTY(bool narrowed READ isNarrowed NOTIFY changed)
    Q_PROPERTY(bool loaded MEMBER m_loaded NOTIFY changed)
public:
    Browser(BrokerLink& link, const ConversationStore& conversations, Dialogs& dialogs);

    RowModel* rows() { return &m_rows; }
    const QList<protocol::Folder>& folders() const { return m_folders; }
    /// One with no id if it is not in the list.
    protocol::Conversation find(const QString& id) const;
    QString scopeName() const;
    QString filters() const;
    bool isNarrowed() const { return m_filter.folder || m_filter.archived == true || !filters().isEmpty(); }

    /// Rows are kept for as long as `view` lives.
    Q_INVOKABLE void showIn(QObject* view);
    Q_INVOKABLE void fetchMore();

    /// For an `ActionMenu`, whose choice goes to `choose()`.
    Q_INVOKABLE QVariantList scopeEntries() const;
    Q_INVOKABLE QVariantList filterEntries() const;
    Q_INVOKABLE void choose(const QString& entry);
    /// Asks for a name, makes the folder, and files `conversation` in it if one is given.
    void askForFolder(const QString& conversation = {});

signals:
    void changed();

private:
    void reload();
    void fetch(const protocol::ListParams& params);
    void put(const protocol::Conversation& conversation);
    void publish();
    void setFolders(const QList<protocol::Folder>& folders);
    void askAboutFolder(bool rename);
    Task<Result<void>> makeFolder(QString name, QString conversation);

    BrokerLink& m_link;
    const ConversationStore& m_conversations;
    Dialogs& m_dialogs;
    RowModel m_rows;
    protocol::ListParams m_filter{.archived = false};
    QHash<QString, protocol::Conversation> m_listed;
    std::optional<qint64> m_cursor; ///< Where the next page begins, if there is one.
    QList<protocol::Folder> m_folders;
    QStringList m_projects;
    quint64 m_generation = 0;
    int m_views = 0;
    bool m_fetching = false;
    bool m_loaded = false;
};

} // namespace cere::ui
