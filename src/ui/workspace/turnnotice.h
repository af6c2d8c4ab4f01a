#pragma once

#include "ui/link/conversationstore.h"
#include "ui/link/extensions.h"

namespace cere::ui {

/// What her bubble has to tell when no approval waits: how a turn ended, a pinned conversation's reply, or a
/// fault of her own. A turn that the user ended is no news.
class TurnNotice : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(Kind kind READ kind NOTIFY changed)
    Q_PROPERTY(QString conversationId READ conversationId NOTIFY changed)
    Q_PROPERTY(QString heading READ heading NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString body READ body NOTIFY changed)
    Q_PROPERTY(int others READ others NOTIFY changed)
public:
    /// In the order in which they are told.
    enum class Kind { Fault, Failure, PinnedReply, Completion };
    Q_ENUM(Kind)

    TurnNotice(BrokerLink& link, const ConversationStore& conversations, const ProviderStore& providers,
               const Extensions& extensions);

    bool hasNews() const { return !m_news.isEmpty(); }
    Kind kind() const { return m_news.value(0).kind; }
    QString conversationId() const { return m_news.value(0).conversation; }
    QString heading() const { return m_news.value(0).heading; }
    QString title() const { return m_news.value(0).title; }
    QString body() const { return m_news.value(0).body; }
    /// How much more news follows.
    int others() const { return std::max(static_cast<int>(m_news.size()) - 1, 0); }

    /// A fault waits until it has been seen.
    void warn(const QString& heading, const QString& body);
    void forgetTurns();
    /// Goes on to the next piece of news.
    Q_INVOKABLE void dismiss();

signals:
    void changed();
    void turnEnded(const cere::protocol::Conversation& conversation);

private:
    struct News {
        Kind kind = Kind::Completion;
        QString conversation;
        QString heading;
        QString title;
        QString body;
    };

    void review();
    void tell(const protocol::Conversation& conversation);
    void fetchReply(const QString& conversation);
    void add(const News& news);
    void removeIf(const std::function<bool(const News&)>& isStale);

    BrokerLink& m_link;
    const ConversationStore& m_conversations;
    const ProviderStore& m_providers;
    const Extensions& m_extensions;
    QSet<QString> m_busy;
    QList<News> m_news;
};

} // namespace cere::ui
