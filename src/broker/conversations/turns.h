#pragma once

#include "broker/conversations/turn.h"

namespace cere {

class Providers;

/// Starts and stops turns. A conversation has at most one.
class Turns {
public:
    Turns(const TurnRecords& records, const Providers& providers)
        : m_records(records), m_providers(providers) {}

    void addContextSource(ContextSource& source) { m_sources.append(&source); }

    Task<Result<protocol::Message>> send(protocol::SendParams params);
    Task<Result<protocol::StopReply>> stop(protocol::ConversationRef ref);
    /// Gives whether every stop was confirmed.
    Task<bool> stopAll();

    /// Fails if the conversation has a turn.
    Result<void> checkIdle(const QString& conversation) const;
    QList<QString> running() const { return m_running.keys(); }

private:
    struct Running {
        std::stop_source stop;
        Promise<bool> ended; ///< With whether its processes are known to have ended, if it was stopped.
    };

    Task<> run(Provider* provider, TurnRequest request);
    Task<bool> stopAndWait(QString conversation);

    TurnRecords m_records;
    const Providers& m_providers;
    QList<ContextSource*> m_sources;
    QHash<QString, Running> m_running;
    bool m_quitting = false;
};

} // namespace cere
