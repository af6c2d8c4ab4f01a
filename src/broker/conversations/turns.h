#pragma once

#include "base/sql/connection.h"
#include "broker/conversations/restraint.h"
#include "broker/conversations/turn.h"

namespace cere {

class Providers;

/// Starts and stops turns. A conversation has at most one.
class Turns : public QObject {
    Q_OBJECT
public:
    Turns(const TurnRecords& records, const Providers& providers)
        : m_records(records), m_providers(providers) {}

    void addContextSource(ContextSource& source) { m_aids.sources.append(&source); }
    void setToolHost(ToolHost& host) { m_aids.tools = &host; }

    /// `attachments` stand for those that `params` names. `alsoStore` runs in the transaction that stores the
    /// message.
    Task<Result<protocol::Message>> send(protocol::SendParams params,
                                         QList<protocol::Attachment> attachments = {},
                                         std::function<void(sql::Connection&)> alsoStore = {},
                                         std::optional<Restraint> restraint = {});
    Task<Result<protocol::StopReply>> stop(protocol::ConversationRef ref);
    /// Gives whether every stop was confirmed.
    Task<bool> stopAll();

    /// Fails if the conversation has a turn.
    Result<void> checkIdle(const QString& conversation) const;
    QList<QString> running() const { return m_running.keys(); }
    bool isQuitting() const { return m_quitting; }
    /// Null unless the conversation has a turn. Ask again after any wait.
    TurnSink* sinkOf(const QString& conversation) const { return m_running.value(conversation).sink; }
    bool searchesWeb(const QString& conversation) const { return m_running.value(conversation).searchesWeb; }
    std::optional<Restraint> restraintOn(const QString& conversation) const {
        return m_running.value(conversation).restraint;
    }

signals:
    /// The turn has said all that it will. A message that is added now is stored with it.
    void ending(const QString& conversation);
    /// The turn that `message` began has ended, and is stored.
    void finished(const cere::protocol::Conversation& conversation, const cere::protocol::Message& message);

private:
    struct Running {
        std::stop_source stop;
        Promise<bool> ended; ///< With whether its processes are known to have ended, if it was stopped.
        TurnSink* sink = nullptr;
        bool searchesWeb = false;
        std::optional<Restraint> restraint;
    };

    Task<> run(Provider* provider, TurnRequest request, protocol::Message message);
    Task<bool> stopAndWait(QString conversation);

    TurnRecords m_records;
    const Providers& m_providers;
    TurnAids m_aids;
    QHash<QString, Running> m_running;
    bool m_quitting = false;
};

} // namespace cere
