#pragma once

#include "broker/memory/embedder.h"
#include "broker/memory/projection.h"
#include "broker/providers/contextsource.h"

namespace cere {
class Conversations;
class Turns;
} // namespace cere

namespace cere::memory {

/// Answers questions by every route that is up, and decides what may go to which destination.
class Recaller : public ContextSource {
public:
    struct Routes {
        Embedder& embedder;
        Projection& vectors;
        Projection& graph;
    };

    Recaller(const Settings& settings, Vault& vault, const Routes& routes, Conversations& conversations,
             Turns& turns)
        : m_settings(settings),
          m_vault(vault),
          m_routes(routes),
          m_conversations(conversations),
          m_turns(turns) {}

    Task<Result<protocol::Recollection>> recall(Question question);

    bool serves(const protocol::Conversation& conversation, const Destination& destination) const;
    /// Recalls for a model, and records what its turn was given. A guest's conversation has no id.
    Task<Result<Context>> supply(protocol::Conversation conversation, Destination destination,
                                 Question question);

    /// Whether a model in that conversation has been given something local-only.
    bool holdsLocalOnly(const QString& conversation) const;
    void noteLocalOnly(const QString& conversation);

    Traits traits() const override;
    Task<Context> contextFor(ContextRequest request) override;
    /// The user's message that began the conversation's latest turn, if memory served it.
    qint64 turnOf(const QString& conversation) const { return m_turnOf.value(conversation); }
    void endTurn(const QString& conversation) { m_turnOf.remove(conversation); }

private:
    Task<Result<protocol::Recollection>> gather(Question question, std::stop_token valid);
    void notice(const QString& conversation, const QString& text);

    const Settings& m_settings;
    Vault& m_vault;
    Routes m_routes;
    Conversations& m_conversations;
    Turns& m_turns;
    QHash<QString, qint64> m_turnOf;
    QHash<QString, QString> m_lastNotice;
};

} // namespace cere::memory
