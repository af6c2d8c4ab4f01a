#pragma once

#include "ui/chat/chatsession.h"

namespace cere::ui {

/// What can be done with a message of the open conversation.
class MessageActions : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
public:
    MessageActions(BrokerLink& link, ChatSession& chat, const Extensions& extensions)
        : m_link(link), m_chat(chat), m_extensions(extensions) {}

    /// For an `ActionMenu`. It has the message's links too, so that keys can reach them.
    Q_INVOKABLE QVariantList entries(qint64 message);
    Q_INVOKABLE void run(const QString& entry, qint64 message);

    /// Sets up a new conversation with `provider`, whose draft quotes this one's end. Nothing is sent.
    Q_INVOKABLE void handOff(const QString& provider) { continueElsewhere(provider, 0); }
    /// The same with this one's provider, and the messages up to `message`, or all for 0.
    Q_INVOKABLE void branch(qint64 message) { continueElsewhere({}, message); }
    Q_INVOKABLE QVariantList handOffEntries() const;
    /// For the message box's More menu, which takes over more on a short screen.
    Q_INVOKABLE QVariantList composerEntries(bool folded) const;

private:
    void quote(const QString& text);
    void continueElsewhere(const QString& provider, qint64 upTo);
    QString recap(const QString& title, const protocol::MessagePage& page) const;

    BrokerLink& m_link;
    ChatSession& m_chat;
    const Extensions& m_extensions;
};

} // namespace cere::ui
