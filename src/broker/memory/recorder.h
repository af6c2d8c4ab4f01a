#pragma once

#include "broker/memory/store/observations.h"
#include "broker/memory/vault.h"
#include "protocol/conversations.h"

namespace cere {
class Conversations;
class Telemetry;
class Transcripts;
} // namespace cere

namespace cere::memory {

/// Captures completed turns with their roles, and where the work was.
class Recorder {
public:
    Recorder(const Settings& settings, Vault& vault, const Conversations& conversations,
             Transcripts& transcripts, Telemetry& telemetry)
        : m_settings(settings),
          m_vault(vault),
          m_conversations(conversations),
          m_transcripts(transcripts),
          m_telemetry(telemetry) {}

    Task<> record(protocol::Conversation conversation, protocol::Message asked);
    /// A turn that is running now may repeat what is being forgotten, so it is not captured.
    void skipRunningTurns(const QString& project) { m_forgottenAt.insert(project, now()); }
    /// Captures one message if need be, and proposes facts from it.
    Task<Result<protocol::MemoryCount>> propose(protocol::ReplyRef ref);

    /// Why the last turn could not be stored. Empty if it was.
    const QString& problem() const { return m_problem; }

private:
    Task<std::function<Result<void>(Store&)>> readTurn(protocol::Conversation conversation,
                                                       protocol::Message asked);

    const Settings& m_settings;
    Vault& m_vault;
    const Conversations& m_conversations;
    Transcripts& m_transcripts;
    Telemetry& m_telemetry;
    QHash<QString, qint64> m_forgottenAt;
    QString m_problem;
};

} // namespace cere::memory
