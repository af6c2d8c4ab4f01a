#pragma once

#include "ui/chat/chatsession.h"
#include "ui/library/browser.h"

namespace cere::ui {

/// What can be done with a conversation in the list, or with the open one.
class ConversationActions : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
public:
    ConversationActions(BrokerLink& link, const ChatSession& chat, Browser& browser, Dialogs& dialogs,
                        const Extensions& extensions)
        : m_link(link), m_chat(chat), m_browser(browser), m_dialogs(dialogs), m_extensions(extensions) {}

    /// For an `ActionMenu`. Its entry "move" leads to `folderEntries()`; any other goes to `run()`.
    Q_INVOKABLE QVariantList entries(const QString& id) const;
    Q_INVOKABLE QVariantList folderEntries(const QString& id) const;
    Q_INVOKABLE void run(const QString& entry, const QString& id);

private:
    protocol::Conversation find(const QString& id) const;
    void configure(const protocol::ConfigureParams& params);
    void askToRename(const protocol::Conversation& conversation);
    void askToDelete(const protocol::Conversation& conversation);
    Task<> exportToFile(protocol::Conversation conversation);

    BrokerLink& m_link;
    const ChatSession& m_chat;
    Browser& m_browser;
    Dialogs& m_dialogs;
    const Extensions& m_extensions;
};

} // namespace cere::ui
