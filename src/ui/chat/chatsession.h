#pragma once

#include "ui/chat/draft.h"
#include "ui/chat/modelchoice.h"
#include "ui/chat/newconversation.h"
#include "ui/chat/transcriptmodel.h"

namespace cere::ui {

/// The conversation that is open, or the new one that is being set up. The panel and the workspace share it.
class ChatSession : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(cere::ui::TranscriptModel* transcript READ transcript CONSTANT)
    Q_PROPERTY(cere::ui::Draft* draft READ draft CONSTANT)
    Q_PROPERTY(cere::ui::ModelChoice* modelChoice READ modelChoice CONSTANT)
    Q_PROPERTY(cere::ui::NewConversation* setup READ setup CONSTANT)
    Q_PROPERTY(QString conversationId READ conversationId NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString place READ place NOTIFY changed)
    Q_PROPERTY(QString providerName READ providerName NOTIFY changed)
    Q_PROPERTY(QString activity READ activity NOTIFY changed)
    Q_PROPERTY(QString expression READ expression NOTIFY changed)
    Q_PROPERTY(bool busy READ isBusy NOTIFY changed)
    Q_PROPERTY(QString error MEMBER m_error NOTIFY changed)
public:
    ChatSession(BrokerLink& link, ProviderStore& providers, const ConversationStore& conversations,
                const SettingStore& settings);

    TranscriptModel* transcript() { return &m_transcript; }
    Draft* draft() { return &m_draft; }
    ModelChoice* modelChoice() { return &m_modelChoice; }
    NewConversation* setup() { return &m_setup; }

    /// Empty while a new conversation is being set up.
    QString conversationId() const { return m_conversation.id; }
    const protocol::Conversation& conversation() const { return m_conversation; }
    QString title() const;
    /// Its provider and project.
    QString place() const;
    QString providerName() const { return m_providers.find(m_conversation.provider).name; }
    /// What the provider is doing, in words. Empty when there is no turn.
    QString activity() const;
    /// One of the rig's expressions.
    QString expression() const;
    bool isBusy() const { return protocol::isBusy(m_conversation.state); }

    Q_INVOKABLE void open(const QString& id);
    Q_INVOKABLE void startNew();
    Q_INVOKABLE void send() { submit(m_draft.text(), false); }
    /// Sends the latest message once more, because the user asked.
    Q_INVOKABLE void retry() { submit(m_transcript.lastQuestion(), true); }
    Q_INVOKABLE void stop();
    Q_INVOKABLE void remove();

signals:
    void changed();
    /// The user chose a conversation or sent a message.
    void engaged();

private:
    Task<> submit(QString text, bool isRetry);
    Task<Result<void>> create();
    void switchTo(const protocol::Conversation& conversation);
    void show(const protocol::Conversation& conversation);
    void refresh();
    void chooseModel(const QString& model, const QString& effort);
    void report(const QString& error);
    auto reportFailure() {
        return [this](const auto& outcome) { report(outcome ? QString{} : outcome.error().message); };
    }

    BrokerLink& m_link;
    const ProviderStore& m_providers;
    TranscriptModel m_transcript;
    Draft m_draft;
    ModelChoice m_modelChoice;
    NewConversation m_setup;
    protocol::Conversation m_conversation;
    QString m_error;
    QString m_unconfirmedText; ///< Sent to a broker that did not answer, and perhaps accepted all the same.
    bool m_submitting = false;
};

} // namespace cere::ui
