#pragma once

#include "broker/permissions/gate/gate.h"
#include "broker/providers/toolhost.h"
#include "broker/tools/registry/toolregistry.h"

#include <list>

namespace cere {

class Approvals;
class Permissions;

/// The one way from a request to a tool's handler: the gate, the arguments, the user, the log.
class ToolRunner : public QObject {
public:
    struct Request {
        Actor actor;
        TurnSink* turn = nullptr; ///< It must last until `finish()` has ended.
        QString tool;
        QJsonValue arguments;
    };

    ToolRunner(const ToolRegistry& registry, Permissions& permissions, Approvals& approvals);

    /// The tools that `actor` can use, at once or by asking.
    QList<const ToolRegistry::Tool*> offeredTo(const Actor& actor) const;
    /// For each category, the ruling on the riskiest tool that is offered, or else why none is.
    QList<protocol::CategoryAccess> accessOf(const Actor& actor) const;

    Task<ToolOutcome> run(Request request, std::stop_token stop);
    /// Stops a conversation's calls and waits for them, at the end of its turn.
    Task<> finish(QString conversation);

private:
    struct Use {
        Request request;
        QString key; ///< Of its row in Activity, and of its approvals.
        const ToolRegistry::Tool* tool = nullptr;
        protocol::Risk risk = protocol::Risk::Sensitive;
        protocol::ActionRecord record;
        std::optional<protocol::Basis> revoked; ///< The ruling that stopped it.
        std::stop_source stop;
        Promise<bool> ended;
    };

    protocol::Basis ruleOn(const Use& use, protocol::Risk risk) const;
    Result<void> count(const Use& use);
    ToolTask attempt(Use* use);
    Task<Result<void>> admitGuest(Use* use);
    Task<Result<void>> clear(Use* use, protocol::Risk risk, Review review);
    Task<Result<void>> ask(Use* use, Review review);
    void log(Use& use, protocol::State state);
    void stopRevoked();

    const ToolRegistry& m_registry;
    Permissions& m_permissions;
    Approvals& m_approvals;
    std::list<Use> m_uses;
    QHash<QString, QMap<protocol::Category, int>> m_callsThisTurn;
    QHash<QString, Promise<Result<void>>> m_admissions; ///< By project, while the user is being asked.
    quint64 m_lastUse = 0;
};

} // namespace cere
