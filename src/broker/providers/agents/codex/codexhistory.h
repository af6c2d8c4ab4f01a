#pragma once

#include "broker/providers/ownhistory.h"

namespace cere {

class AgentProvider;
class CodexSession;

/// Codex's threads, through an app-server that is launched for the purpose.
class CodexHistory : public OwnHistory {
public:
    explicit CodexHistory(AgentProvider& provider) : m_provider(provider) {}

    Task<Result<QList<protocol::PastConversation>>> list(qint64 limit) override;
    Task<Result<PastTranscript>> read(QString id) override;
    Task<Result<QJsonObject>> fork(QJsonObject memo) override;
    QString idIn(const QJsonObject& memo) const override { return memo["thread"_L1].toString(); }

private:
    template <class T>
    Task<Result<T>> withServer(std::function<Task<Result<T>>(CodexSession*)> job);

    AgentProvider& m_provider;
};

} // namespace cere
