#pragma once

#include "broker/providers/agents/agentsession.h"

#include <QDeadlineTimer>

namespace cere {

class TurnWatcher;

/// A command-line agent as a provider. Each conversation has a process of its own, which is closed when it
/// has been idle for a while and resumed by the next message.
class AgentProvider : public Provider {
public:
    /// A session that serves no conversation, and the way to launch it outside any project.
    struct Errand {
        protocol::ProviderStatus program; ///< There is a session only if this is ready.
        Launch launch;
        std::shared_ptr<AgentSession> session;
        QString key; ///< To `release()` it with.
    };

    AgentProvider(AgentSpec spec, const Settings& settings);

    Identity identity() const override;
    protocol::Capabilities capabilities() const override { return m_spec.capabilities; }
    Task<protocol::ProviderStatus> check() override;
    Task<TurnEnd> run(TurnRequest request, TurnSink* sink, std::stop_token stop) override;
    OwnHistory* history() override { return m_history.get(); }
    Task<bool> release(QString conversation) override;
    Task<bool> releaseAll() override;

    /// The session is ended after `limit` at the latest.
    Task<Errand> beginErrand(std::chrono::seconds limit);

    void setWatcher(TurnWatcher& watcher) { m_watcher = &watcher; }
    Task<Result<void>> steer(QString conversation, QString text, bool literal);
    /// A project's own are among them only while the conversation's agent runs, since listing loads them.
    Task<QList<protocol::Completion>> commands(QString conversation);
    QList<protocol::Quota> quotas() const { return m_quotas.values(); }

private:
    struct Running {
        std::shared_ptr<AgentSession> session;
        QStringList launchOptions;
        QTimer* idleTimer = nullptr;
    };
    struct Found {
        protocol::ProviderStatus status; ///< `Ready` if it may be launched.
        Launch launch;
    };
    struct KnownVersion {
        QString program;
        QDateTime modified;
        QVersionNumber number;
    };

    Task<TurnEnd> runInFolder(TurnRequest request, TurnSink* sink, std::stop_token stop);
    Task<QList<protocol::Completion>> listUserCommands();
    /// Finds the program and checks its version.
    Task<Found> findProgram(QString directory);
    /// Ends the conversation's old process first.
    Task<Found> prepareLaunch(protocol::Conversation conversation);
    Task<Result<QVersionNumber>> versionOf(Launch launch);
    Running& addSession(const QString& key, const Found& found);
    Task<> endSession(QString key, std::shared_ptr<AgentSession> session);

    AgentSpec m_spec;
    const Settings& m_settings;
    std::unique_ptr<OwnHistory> m_history;
    QHash<QString, Running> m_running;
    /// Sessions on their way out. An agent's history must have one writer, so a new session waits for these.
    QHash<QString, Promise<bool>> m_ending;
    KnownVersion m_version;
    TurnWatcher* m_watcher = nullptr;
    QMap<QString, protocol::Quota> m_quotas;
    Promise<QList<protocol::Completion>> m_userCommands;
    QDeadlineTimer m_userCommandsFresh;
    bool m_allEndsConfirmed = true;
};

} // namespace cere
