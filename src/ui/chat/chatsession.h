#pragma once

#include "ui/chat/draft.h"
#include "ui/chat/modelchoice.h"
#include "ui/chat/newconversation.h"
#include "ui/chat/queueview.h"
#include "ui/transcript/activityfeed.h"
#include "ui/transcript/filepreview.h"
#include "ui/transcript/transcript.h"

namespace cere::ui {

/// The conversation that is open, or the new one that is being set up. The panel and the workspace share it.
class ChatSession : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(cere::ui::Transcript* transcript READ transcript CONSTANT)
    Q_PROPERTY(cere::ui::ActivityFeed* steps READ steps CONSTANT)
    Q_PROPERTY(cere::ui::FilePreview* preview READ preview CONSTANT)
    Q_PROPERTY(cere::ui::QueueView* queue READ queue CONSTANT)
    Q_PROPERTY(cere::ui::Draft* draft READ draft CONSTANT)
    Q_PROPERTY(cere::ui::ModelChoice* modelChoice READ modelChoice CONSTANT)
    Q_PROPERTY(cere::ui::NewConversation* setup READ setup CONSTANT)
    Q_PROPERTY(QString conversationId READ conversationId NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString place READ place NOTIFY changed)
    Q_PROPERTY(QString providerName READ providerName NOTIFY changed)
    Q_PROPERTY(QString activity READ activity NOTIFY changed)
    Q_PROPERTY(bool busy READ isBusy NOTIFY changed)
    Q_PROPERTY(bool temporary READ isTemporary NOTIFY changed)
    Q_PROPERTY(bool readOnly READ isReadOnly WRITE setReadOnly NOTIFY changed)
    Q_PROPERTY(bool offersReadOnly READ offersReadOnly NOTIFY changed)
    Q_PROPERTY(bool tools READ hasTools WRITE setTools NOTIFY changed)
    Q_PROPERTY(bool offersTools READ offersTools NOTIFY changed)
    /// How full the model's context is, from 0 to 1, or 0 if that is not known.
    Q_PROPERTY(double fullness READ fullness NOTIFY changed)
    Q_PROPERTY(QString startFolder READ startFolder NOTIFY changed)
    Q_PROPERTY(QString error MEMBER m_error NOTIFY changed)
public:
    ChatSession(BrokerLink& link, ProviderStore& providers, const ConversationStore& conversations,
                const SettingStore& settings, const Extensions& extensions);

    Transcript* transcript() { return &m_transcript; }
    ActivityFeed* steps() { return &m_steps; }
    FilePreview* preview() { return &m_preview; }
    QueueView* queue() { return &m_queue; }
    Draft* draft() { return &m_draft; }
    ModelChoice* modelChoice() { return &m_modelChoice; }
    NewConversation* setup() { return &m_setup; }

    /// While a new one is being set up, as that would be.
    const protocol::Conversation& conversation() const { return m_conversation; }
    const ProviderStore& providers() const { return m_providers; }
    protocol::ProviderInfo provider() const { return m_providers.find(m_conversation.provider); }
    /// Empty while a new conversation is being set up.
    QString conversationId() const { return m_conversation.id; }
    QString title() const;
    /// Its provider and project.
    QString place() const;
    QString providerName() const { return provider().name; }
    /// What the provider is doing, in words. Empty when there is no turn.
    QString activity() const;
    bool isBusy() const { return protocol::isBusy(m_conversation.state); }
    bool isTemporary() const { return m_conversation.temporary; }
    bool isReadOnly() const { return m_conversation.readOnly; }
    void setReadOnly(bool readOnly);
    bool offersReadOnly() const { return provider().capabilities.readOnly; }
    bool hasTools() const { return m_conversation.tools; }
    void setTools(bool tools);
    bool offersTools() const {
        return !m_conversation.provider.isEmpty() && provider().kind != protocol::ProviderKind::Agent;
    }
    /// Whether the next message is first sent to the search engine.
    bool searchesWeb() const { return m_searchesWeb; }
    void setSearchesWeb(bool searches);
    double fullness() const;
    /// Where to begin looking for a file to attach.
    QString startFolder() const;

    /// At its end, or at `message`. The page and the keyboard stay where they are.
    void load(const QString& id, qint64 message = 0);
    /// Loads it and goes there, as the user has asked.
    Q_INVOKABLE void open(const QString& id, qint64 message = 0);
    Q_INVOKABLE void startNew();
    /// Sets up a new conversation with another's choices instead of the defaults.
    void startLike(const protocol::Conversation& model);
    /// Sends the draft, or queues it while there is a turn.
    Q_INVOKABLE void send();
    /// Sends the latest message once more, because the user asked.
    Q_INVOKABLE void retry();
    Q_INVOKABLE void stop();
    /// Whether `window` has the chat in front of the user. What ends there is not unread.
    Q_INVOKABLE void setWatched(QObject* window, bool watched);

    Q_INVOKABLE void report(const QString& error);
    auto reportFailure() {
        return [this](const auto& outcome) { report(outcome ? QString{} : outcome.error().message); };
    }

signals:
    void changed();
    /// The user chose a conversation or sent a message.
    void engaged();
    /// Something was put in the draft for the user to go on with.
    void writingRequested();

private:
    Task<> submit(protocol::SendParams params, bool isRetry);
    Task<Result<void>> deliver(protocol::SendParams params);
    Task<Result<void>> create();
    void followSetup();
    void confirmLateSend(const QString& conversation, const QString& text);
    void switchTo(const protocol::Conversation& conversation, qint64 message = 0);
    void show(const protocol::Conversation& conversation);
    void refresh();
    void markRead();
    void configure(protocol::ConfigureParams params);
    void chooseModel(const QString& model, const QString& effort);

    BrokerLink& m_link;
    const ProviderStore& m_providers;
    const Extensions& m_extensions;
    Transcript m_transcript;
    ActivityFeed m_steps{m_transcript.window()};
    FilePreview m_preview;
    QueueView m_queue;
    Draft m_draft;
    ModelChoice m_modelChoice;
    NewConversation m_setup;
    protocol::Conversation m_conversation;
    QString m_error;
    QString m_unconfirmedText; ///< Sent to a broker that did not answer, and perhaps accepted all the same.
    QObject* m_watcher = nullptr;
    bool m_submitting = false;
    bool m_searchesWeb = false;
};

void mountSavedDefaults(Extensions& extensions, ChatSession& chat);

} // namespace cere::ui
