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
    Q_PROPERTY(bool worktree MEMBER m_worktree NOTIFY changed)
    Q_PROPERTY(bool savesDefaults MEMBER m_savesDefaults NOTIFY changed)
    /// Why the chosen provider cannot hold the conversation as it is set up. Empty if it can.
    Q_PROPERTY(QString obstacle READ obstacle NOTIFY changed)
    /// The saved defaults, in words. Empty if there are none.
    Q_PROPERTY(QString defaults READ describeDefaults NOTIFY changed)
public:
    NewConversation(BrokerLink& link, const ProviderStore& providers, const ConversationStore& conversations,
                    const SettingStore& settings);

    /// The one that was picked, else the default in the settings, else the first that is ready and no API.
    QString provider() const;
    void setProvider(const QString& provider);
    QString providerName() const { return m_providers.find(provider()).name; }
    bool needsProject() const;
    bool wantsWorktree() const { return m_worktree && needsProject(); }

    QString project() const { return m_project; }
    void setProject(const QString& project);
    /// Recent projects, or folders that complete what has been typed.
    QStringList suggestions() const;
    bool isTrusted() const { return m_trust == trustSubject(); }
    void setTrusted(bool trusted);

    void setModel(const QString& model, const QString& effort);
    void setTemporary(bool temporary);
    void setReadOnly(bool readOnly);
    void setTools(bool tools);
    /// Takes another conversation's choices, and none of the saved defaults.
    void imitate(const protocol::Conversation& model);
    QString obstacle() const;
    QString describeDefaults() const;
    Q_INVOKABLE void forgetDefaults();

    /// As the conversation would be, without an id.
    protocol::Conversation preview() const;
    Result<protocol::CreateParams> params() const;
    /// The conversation has been made. Saves the defaults if asked to; trust is given anew each time.
    void conclude();

signals:
    void changed();
    /// By the user. The session has the draft to move, and calls `setTemporary()`.
    void temporaryChosen(bool temporary);

private:
    /// Trust is for one agent in one folder, and lapses if either changes.
    QStringList trustSubject() const { return {provider(), m_project}; }

    QJsonObject savedDefaults() const;

    BrokerLink& m_link;
    const ProviderStore& m_providers;
    const ConversationStore& m_conversations;
    const SettingStore& m_settings;
    /// What the user has chosen for this conversation. The saved defaults fill the rest.
    struct Picks {
        QString provider;
        std::optional<std::pair<QString, QString>> modelAndEffort;
        std::optional<bool> temporary;
        std::optional<bool> tools;
        bool readOnly = false;
    };
    Picks m_picked;
    bool m_savesDefaults = false;
    bool m_worktree = false;
    QString m_project;
    QStringList m_trust;
};

} // namespace cere::ui
