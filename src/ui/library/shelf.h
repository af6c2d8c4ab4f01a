#pragma once

#include "protocol/library.h"
#include "ui/chat/chatsession.h"

namespace cere::ui {

/// A page of things to come back to: turns that ended unseen, or bookmarks.
class Shelf : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its page")
    Q_PROPERTY(cere::ui::RowModel* rows READ rows CONSTANT)
    Q_PROPERTY(bool isInbox READ isInbox CONSTANT)
    Q_PROPERTY(bool loaded MEMBER m_loaded NOTIFY loadedChanged)
public:
    enum class Kind { Inbox, Bookmarks };

    Shelf(Kind kind, BrokerLink& link, ChatSession& chat, QObject* parent);

    RowModel* rows() { return &m_rows; }
    bool isInbox() const { return m_kind == Kind::Inbox; }

    Q_INVOKABLE void open(int row);
    /// Marks it as read, or removes the bookmark.
    Q_INVOKABLE void dismiss(int row);
    Q_INVOKABLE void dismissAll();

signals:
    void loadedChanged();

private:
    struct Item {
        protocol::Match match;
        protocol::State state = protocol::State::Idle;
    };

    void loadInbox();
    void loadExcerpt(const QString& conversation);
    void loadBookmarks();
    void publish();

    Kind m_kind;
    BrokerLink& m_link;
    ChatSession& m_chat;
    QList<Item> m_items;
    QHash<QString, QString> m_excerpts;
    RowModel m_rows;
    QTimer m_reload;
    bool m_loaded = false;
};

void mountShelves(Extensions& extensions, BrokerLink& link, ChatSession& chat);

} // namespace cere::ui
