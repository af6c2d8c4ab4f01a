#pragma once

#include "broker/conversations/turns.h"
#include "broker/providers/agents/turnwatcher.h"
#include "protocol/checkouts.h"

namespace cere {

class Settings;
struct ConversationRecord;
namespace checkouts {
class Recording;
}
namespace rpc {
class Server;
}

/// Records what each turn of an agent changes. Only an agent edits files, and only in a trusted project.
class Checkpoints : public QObject, public TurnWatcher {
public:
    Checkpoints(const Settings& settings, const TurnRecords& records, Turns& turns, Providers& providers);

    void serve(rpc::Server& server);
    /// Says whether `worker`, such as a linked terminal, may be changing `folder`. With no folder, it is not.
    void noteWork(const QString& worker, const QString& folder);

    Task<bool> beforeTurn(protocol::Conversation conversation) override;
    Task<bool> afterTurn(QString conversation) override;

private:
    struct Work {
        QString folder;
        bool shared = false;
        std::shared_ptr<checkouts::Recording> recording;
    };

    Task<Result<protocol::Changes>> review(protocol::StepParams params);
    Task<Result<QString>> diff(protocol::DiffParams params);
    Task<Result<protocol::Changes>> undo(protocol::UndoParams params);
    QString shelfOf(const QString& conversation) const { return m_store + u'/' + conversation; }
    bool isBusy(const ConversationRecord& record) const;
    void prune(const QString& spared);

    const Settings& m_settings;
    const Conversations& m_conversations;
    Transcripts& m_transcripts;
    QString m_store;
    QHash<QString, Work> m_work;
    QThreadPool m_worker; ///< One thread, so that no two jobs touch a shelf or a folder at once.
};

} // namespace cere
