#pragma once

#include "ui/link/conversationstore.h"
#include "ui/link/settingstore.h"

namespace cere::ui {

/// The choices for a conversation that has not been started.
class NewConversation : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the chat session")
    Q_PROPERTY(QString provider READ provider WRITE setProvider NOTIFY changed)
    Q_PROPERTY(QString providerName READ providerName NOTIFY changed)
    Q_PROPERTY(bool needsProject READ needsProject NOTIFY changed)
    Q_PROPERTY(QString project READ project WRITE setProject NOTIFY changed)
    Q_PROPERTY(QStringList suggestions READ suggestions NOTIFY changed)
    Q_PROPERTY(bool trusted READ isTrusted WRITE setTrusted NOTIFY changed)
public:
    NewConversation(const ProviderStore& providers, const ConversationStore& conversations,
                    const SettingStore& settings);

    /// The one that was picked, else the default in the settings, else the first that is ready and no API.
    QString provider() const;
    void setProvider(const QString& provider);
    QString providerName() const { return m_providers.find(provider()).name; }
    bool needsProject() const;

    QString project() const { return m_project; }
    void setProject(const QString& project);
    /// Recent projects, or folders that complete what has been typed.
    QStringList suggestions() const;
    bool isTrusted() const { return m_trust == trustSubject(); }
    void setTrusted(bool trusted);

    void setModel(const QString& model, const QString& effort);
    /// As the conversation would be, without an id.
    protocol::Conversation preview() const;
    Result<protocol::CreateParams> params() const;
    /// Trust is given anew for each conversation.
    void reset() { setTrusted(false); }

signals:
    void changed();

private:
    /// Trust is for one agent in one folder, and lapses if either changes.
    QStringList trustSubject() const { return {provider(), m_project}; }

    const ProviderStore& m_providers;
    const ConversationStore& m_conversations;
    const SettingStore& m_settings;
    protocol::Conversation m_picked;
    QString m_project;
    QStringList m_trust;
};

} // namespace cere::ui
