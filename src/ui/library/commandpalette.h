#pragma once

#include "ui/library/conversationactions.h"

namespace cere::ui {

/// One search over everything that can be gone to or done, with the user's favourites and recent choices.
class CommandPalette : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(cere::ui::RowModel* rows READ rows CONSTANT)
    Q_PROPERTY(bool searching MEMBER m_searching NOTIFY searchingChanged)
public:
    CommandPalette(BrokerLink& link, ChatSession& chat, const ConversationStore& conversations,
                   Browser& browser, Extensions& extensions);

    RowModel* rows() { return &m_rows; }

    /// Gathers the entries, which `close()` lets go of.
    Q_INVOKABLE void open();
    Q_INVOKABLE void close();
    Q_INVOKABLE void search(const QString& query);
    /// The first row waits for the search that is under way.
    Q_INVOKABLE void choose(int row);
    Q_INVOKABLE void toggleFavourite(int row);

signals:
    void searchingChanged();
    /// The palette should close, because an entry is about to run.
    void chosen();

private:
    void gatherFromBroker();
    void add(const PaletteEntry& entry);
    PaletteEntry entryFor(const protocol::Match& match, const QString& icon) const;
    PaletteEntry entryFor(const protocol::Conversation& conversation) const;
    void askBroker();
    /// A heading and its entries.
    using Group = std::pair<QString, QList<PaletteEntry>>;
    QList<PaletteEntry> ranked(const std::function<int(const PaletteEntry&)>& score) const;
    QList<Group> startingGroups() const;
    QList<Group> foundGroups() const;
    void publish();
    void store() const;

    BrokerLink& m_link;
    ChatSession& m_chat;
    const ConversationStore& m_conversations;
    Browser& m_browser;
    Extensions& m_extensions;
    RowModel m_rows;
    QList<PaletteEntry> m_entries;
    QList<protocol::Match> m_matches;
    QList<PaletteEntry> m_shown;
    QStringList m_favourites; ///< Ids alone, so no title outlasts its conversation. So with the recent ones.
    QStringList m_recent;
    QString m_query;
    bool m_open = false;
    bool m_searching = false;
    bool m_chooseWhenFound = false;
};

} // namespace cere::ui
