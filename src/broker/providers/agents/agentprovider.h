#pragma once

#include "broker/providers/agents/agentsession.h"

namespace cere {

/// A command-line agent as a provider. Each conversation has a process of its own, which is closed when it
/// has been idle for a while and resumed by the next message.
class AgentProvider : public Provider {
public:
    AgentProvider(AgentSpec spec, const Settings& settings) : m_spec(std::move(spec)), m_settings(settings) {}

    Identity identity() const override;
    protocol::Capabilities capabilities() const override {
        return {.images = true, .temporary = true, .readOnly = true};
    }
    Task<protocol::ProviderStatus> check() override;
    Task<TurnEnd> run(TurnRequest request, TurnSink* sink, std::stop_token stop) override;
    Task<bool> release(QString conversation) override;
    Task<bool> releaseAll() override;

private:
    struct Running {
        std::shared_ptr<AgentSession> session;
        QStringList launchOptions;
        QTimer* idleTimer = nullptr;
    };
    struct KnownVersion {
        QString program;
        QDateTime modified;
        QVersionNumber number;
    };

    /// Finds the program and checks its version. The status is `Ready` if it may be launched.
    Task<protocol::ProviderStatus> findProgram();
    Task<Result<QVersionNumber>> versionOf(QString program);
    Launch launchOf(const QString& program, const QString& directory) const;
    Running& addSession(const QString& key);
    Task<> endSession(QString key, std::shared_ptr<AgentSession> session);

    AgentSpec m_spec;
    const Settings& m_settings;
    QHash<QString, Running> m_running;
    /// Sessions on their way out. An agent's history must have one writer, so a new session waits for these.
    QHash<QString, Promise<bool>> m_ending;
    KnownVersion m_version;
    bool m_allEndsConfirmed = true;
};

} // namespace cere
